// Copy buttons (watch/copyable.html).

const CONFIRMATION_MILLISECONDS = 2000;

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const [label, text] = [button.firstElementChild, button.nextElementSibling];
  try {
    await navigator.clipboard.writeText(text.textContent);
    label.textContent = "Copied";
  } catch {
    // The clipboard is closed to pages served over plain HTTP.
    getSelection().selectAllChildren(text);
    label.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (label.textContent = "Copy"), CONFIRMATION_MILLISECONDS);
});
