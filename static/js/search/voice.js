// Records a few words, has the archive's recognizer write them down, and searches for them.

const voice = document.querySelector("#voice");
const button = voice.querySelector("button");
const language = voice.querySelector("select");
const status = document.querySelector("#voice-status");
const form = voice.closest("form");
let recorder = null;

async function record() {
  const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
  const chunks = [];
  recorder = new MediaRecorder(microphone);
  recorder.addEventListener("dataavailable", (event) => chunks.push(event.data));
  const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
  const timer = setTimeout(() => recorder.stop(), voice.dataset.seconds * 1000);
  recorder.start();
  button.ariaPressed = "true";
  status.textContent = `Listening for up to ${voice.dataset.seconds} seconds. Press the microphone again to search.`;
  await stopped;
  clearTimeout(timer);
  button.ariaPressed = "false";
  for (const track of microphone.getTracks()) track.stop();
  return new Blob(chunks);
}

async function writeDown(recording) {
  status.textContent = "Recognizing…";
  const reply = await fetch(`${voice.dataset.url}?language=${language.value}`, {
    method: "POST",
    headers: { "X-CSRFToken": voice.dataset.token, "Content-Type": "application/octet-stream" },
    body: recording,
  });
  if (!reply.headers.get("Content-Type")?.startsWith("text/plain")) throw new Error("Search by voice failed. Reload the page and try again.");
  if (!reply.ok) throw new Error(await reply.text());
  return reply.text();
}

let isBusy = false;

button.addEventListener("click", async () => {
  if (isBusy) return recorder?.state === "recording" && recorder.stop();
  isBusy = true;
  try {
    form.elements.q.value = await writeDown(await record());
    status.textContent = "";
    form.requestSubmit();
  } catch (error) {
    status.textContent = error instanceof DOMException ? "The browser did not let this page use a microphone." : error.message;
  }
  isBusy = false;
});

// Browsers offer the microphone only to HTTPS pages and to this computer.
voice.hidden = !(navigator.mediaDevices && window.MediaRecorder);
