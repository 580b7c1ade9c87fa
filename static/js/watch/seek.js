// Times and stories play from their start when clicked.

export function enableTimeLinks(player) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-seek]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    getSelection().removeAllRanges();
    player.play(Number(link.dataset.seek));
  });
}

/** Marks the story being played in the list of stories. */
export function followChapters(player) {
  const links = [...document.querySelectorAll(".chapters a")];
  let current = null;
  player.addEventListener("time", () => {
    const link = links.findLast((link) => Number(link.dataset.seek) <= player.time + 0.02);
    if (link === current) return;
    current?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "true");
    current = link;
  });
}
