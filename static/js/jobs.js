// Follows a broadcast's jobs, and shows their result when it comes.
const POLL_MILLISECONDS = 1000;

let running = document.getElementById("running");
const shownResult = running.dataset.result;
const stages = (panel) => [...panel.querySelectorAll("[data-job]")].map((job) => job.dataset.job).join();

function show(fresh) {
  if (stages(fresh) !== stages(running)) {
    running.replaceWith(fresh);
    running = fresh;
  }
  // Moving only the bars keeps the focus on the buttons.
  for (const bar of fresh.querySelectorAll("progress")) document.getElementById(bar.id).value = bar.value;
  if (fresh.dataset.result !== shownResult) offerResult();
}

function offerResult() {
  const isListening = [...document.querySelectorAll("audio, video")].some((player) => player.played.length);
  const isTyping = document.activeElement.matches("input, textarea");
  if (!isListening && !isTyping) return location.reload();
  if (document.getElementById("renewed")) return;
  const notice = Object.assign(document.createElement("p"), { id: "renewed", className: "notice success", role: "status" });
  const link = Object.assign(document.createElement("a"), { href: location.pathname, textContent: "Show it" });
  notice.append("A new version is ready. ", link);
  running.before(notice);
}

while (running.querySelector("progress")) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  const reply = await fetch(running.dataset.address).catch(() => null);
  if (!reply || reply.status >= 500) continue; // the server is restarting
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("running");
  if (!fresh) break; // signed out, or withdrawn
  show(fresh);
}
