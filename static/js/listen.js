// Plays a few seconds around a word, for lists of places that have no player of their own.

const LEAD_SECONDS = 1.5;
const LENGTH_SECONDS = 5;

const audio = Object.assign(document.createElement("audio"), { id: "listening" });
document.body.append(audio);
let playing = null;
let stopAt = 0;

function mark(link) {
  playing?.classList.remove("playing");
  playing = link;
  playing?.classList.add("playing");
}

function play(link) {
  if (audio.getAttribute("src") !== link.dataset.listen) audio.src = link.dataset.listen;
  const from = Math.max(Number(link.dataset.start) - LEAD_SECONDS, 0);
  audio.currentTime = from;
  stopAt = from + LENGTH_SECONDS;
  mark(link);
  // The broadcast's page says why there is nothing to play.
  audio.play().catch((error) => error.name === "NotSupportedError" && location.assign(link.href));
}

audio.addEventListener("timeupdate", () => audio.currentTime >= stopAt && audio.pause());
audio.addEventListener("pause", () => audio.paused && mark(null));

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-listen]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (link === playing) audio.pause();
  else play(link);
});
