// Lights the spoken word and keeps it in view, unless the reader has scrolled away.

const GLIDE_MILLISECONDS = 900;
const BOTTOM_MARGIN = 0.12; // of the window

/** Whether an element is clear of what sticks to the top, and of the window's lower edge. */
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const covered = parseFloat(getComputedStyle(element).scrollMarginTop);
  return top >= covered && bottom <= innerHeight * (1 - BOTTOM_MARGIN);
}

export function bringIntoView(element) {
  if (isInView(element)) return;
  const isNear = Math.abs(element.getBoundingClientRect().top) < 1.5 * innerHeight;
  const glides = isNear && matchMedia("(prefers-reduced-motion: no-preference)").matches;
  element.scrollIntoView({ block: "center", behavior: glides ? "smooth" : "instant" });
}

/** Returns `release`, which stops following until the next seek. */
export function follow(player, transcript) {
  const button = document.getElementById("follow");
  let spoken = null;
  let isFollowing = true;
  let glidingUntil = 0;

  function setFollowing(value) {
    isFollowing = value;
    button.hidden = value || !spoken;
  }

  function catchUp() {
    if (!spoken || isInView(spoken.element)) return;
    glidingUntil = performance.now() + GLIDE_MILLISECONDS;
    bringIntoView(spoken.element);
  }

  function resume() {
    setFollowing(true);
    catchUp();
  }

  function release() {
    glidingUntil = 0;
    setFollowing(false);
  }

  const isBusy = () => !getSelection().isCollapsed || document.querySelector("dialog[open]");

  player.addEventListener("time", () => {
    const word = transcript.wordAt(player.time);
    if (word === spoken) return;
    spoken?.element.classList.remove("spoken");
    word?.element.classList.add("spoken");
    spoken = word;
    setFollowing(isFollowing);
    if (isFollowing && performance.now() > glidingUntil && !isBusy()) catchUp();
  });
  player.addEventListener("seek", resume);
  button.addEventListener("click", resume);

  for (const type of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(type, () => (glidingUntil = 0), { passive: true, capture: true });
  }
  addEventListener("scroll", () => {
    if (spoken && performance.now() > glidingUntil) setFollowing(isInView(spoken.element));
  });
  return release;
}
