// Sends the page's forms without a reload, so that the recording plays on.

const notes = document.getElementById("notes");
const panels = document.getElementById("panels");

function warn(text) {
  notes.replaceChildren(Object.assign(document.createElement("p"), { className: "notice error", textContent: text }));
}

/** Show the revision that the server answered with. Every form now refers to that one. */
function adopt(page, transcript, editor) {
  const fresh = page.getElementById("panels");
  for (const details of panels.querySelectorAll("details")) page.getElementById(details.id)?.toggleAttribute("open", details.open);
  editor.close();
  editor.form.action = fresh.dataset.action;
  panels.replaceChildren(...fresh.children);
  holdingPlace(() => transcript.root.replaceChildren(...page.getElementById("transcript").children));
  transcript.read();
  document.querySelector("track")?.setAttribute("src", page.querySelector("track")?.src);
}

/** Paragraphs out of sight have only an assumed height, so the page is held by one that is in sight. */
function holdingPlace(replace) {
  const inSight = [...document.querySelectorAll(".margin [id]")].find((link) => link.closest(".passage").getBoundingClientRect().top > 0);
  const top = (link) => link?.closest(".passage").getBoundingClientRect().top;
  const before = top(inSight);
  replace();
  scrollBy({ top: top(document.getElementById(inSight?.id)) - before || 0, behavior: "instant" });
}

async function send(form, submitter, transcript, editor) {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, submitter) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("panels")) return warn("Not saved. Reload the page; you may have been signed out.");
  notes.replaceChildren(...page.querySelectorAll("main > .notice, .saved"));
  if (response.status === 400) return; // what was typed stays, to be put right
  const [start, typed] = [editor.start, editor.input.value];
  adopt(page, transcript, editor);
  const word = !response.ok && form === editor.form && transcript.wordAt(start);
  if (word) editor.open(word, word, typed);
  else panels.querySelector(submitter?.name ? "button[name]" : "button, summary")?.focus({ preventScroll: true });
}

export function saveInPlace(transcript, editor) {
  let isSending = false;
  document.querySelector(".editing").addEventListener("submit", async (event) => {
    if (event.target.method !== "post") return;
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await send(event.target, event.submitter, transcript, editor).catch(() => warn("Not saved: the archive does not answer."));
    isSending = false;
  });
}
