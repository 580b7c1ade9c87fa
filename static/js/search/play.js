// Plays a hit inside the list of results. Without this, its link opens the broadcast at that moment.

const LEAD_SECONDS = 2;

let player = null;

function openPlayer(result) {
  if (result.contains(player)) return;
  closePlayer();
  const { kind, media, captions } = result.dataset;
  player = Object.assign(document.createElement(kind), { src: media, controls: true, playsInline: true });
  player.ariaLabel = result.querySelector("h2").textContent;
  player.append(Object.assign(document.createElement("track"), { src: captions, kind: "captions", label: "Transcript" }));
  for (const event of ["play", "pause"]) player.addEventListener(event, showState);
  result.querySelector(".mentions").before(player);
}

function closePlayer() {
  player?.pause();
  player?.removeAttribute("src");
  player?.load(); // ends its download
  player?.remove();
}

function showState() {
  document.querySelector(".moment[aria-current]")?.classList.toggle("playing", !player.paused);
}

function play(result, moment) {
  if (moment.matches(".playing")) return player.pause();
  openPlayer(result);
  for (const other of document.querySelectorAll(".moment[aria-current]")) {
    other.removeAttribute("aria-current");
    other.classList.remove("playing");
  }
  moment.ariaCurrent = "true";
  player.currentTime = Math.max(moment.dataset.start - LEAD_SECONDS, 0);
  // The broadcast's page says why there is nothing to play.
  player.play().catch((error) => error.name === "NotSupportedError" && location.assign(moment.href));
  showState();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-media] a[data-start]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const result = link.closest(".result");
  play(result, link.matches(".moment") ? link : result.querySelector(".moment"));
});
