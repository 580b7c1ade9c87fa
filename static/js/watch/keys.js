// Single-key commands, which give way to typing and to a control's own keys.

const OWN_KEYS = new Set([" ", "ArrowLeft", "ArrowRight"]);

export const playerKeys = (player) => ({
  " ": () => player.toggle(),
  k: () => player.toggle(),
  j: () => player.skip(-10),
  l: () => player.skip(10),
  arrowleft: () => player.skip(-5),
  arrowright: () => player.skip(5),
  "<": () => player.changeSpeed(-1),
  ">": () => player.changeSpeed(1),
  c: () => player.toggleCaptions(),
});

export function bindKeys(commands) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const command = commands[key.toLowerCase()];
    if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("input:not([type=checkbox]), textarea, select, dialog, [contenteditable]")) return;
    if (OWN_KEYS.has(key) && (event.shiftKey || target.matches("audio, video"))) return;
    if (key === " " && target.matches("button, summary, input")) return;
    event.preventDefault();
    command();
  });
}
