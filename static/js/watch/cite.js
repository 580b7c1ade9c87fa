// Offers to cite a selection, and shows the citation page in a dialog.

import "./copy.js";

const dialog = document.getElementById("citation");
const offer = document.getElementById("cite-selection");
let asked = null;

async function show(address) {
  asked = address;
  const reply = await fetch(address).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
  if (asked !== address) return;
  const quotation = page.getElementById("quotation");
  if (!quotation) return location.assign(address); // that page says what is wrong
  const focused = document.activeElement.id;
  document.getElementById("quotation").replaceWith(quotation);
  if (dialog.open) document.getElementById(focused)?.focus();
  else dialog.showModal();
}

function placeOffer(selected) {
  offer.hidden = !selected;
  if (!selected) return;
  const { right, bottom } = selected[1].element.getBoundingClientRect();
  offer.style.top = `${scrollY + bottom}px`;
  offer.style.left = `${Math.max(right - offer.offsetWidth, 8)}px`;
}

/** Returns a command that cites the selection or, without one, the paragraph being spoken. */
export function enableCiting(player, transcript) {
  function cite() {
    const [first, last] = transcript.selected() ?? [];
    if (first) return show(`${transcript.root.dataset.cite}&first=${first.index}&last=${last.index}`);
    const word = transcript.wordAt(player.time) ?? transcript.words[0];
    if (word) show(word.element.closest(".passage").querySelector("a.cite").href);
  }

  document.addEventListener("selectionchange", () => placeOffer(transcript.selected()));
  offer.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection
  offer.addEventListener("click", cite);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.cite");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (transcript.selected()) cite();
    else show(link.href);
  });
  dialog.addEventListener("change", ({ target: { form } }) => {
    show(`${form.action}?${new URLSearchParams(new FormData(form))}`);
  });
  return cite;
}
