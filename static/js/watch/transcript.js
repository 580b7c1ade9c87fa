// The words on the page (watch/transcript.html). A word's index is its place in the revision.

const TOLERANCE_SECONDS = 0.02; // a seek lands a hair before the time asked for

export class Transcript {
  #indexes = new Map();

  constructor(root = document.getElementById("transcript")) {
    this.root = root;
    this.read();
  }

  /** Call again after replacing the root's content. */
  read() {
    this.words = [];
    this.#indexes.clear();
    for (const paragraph of this.root.querySelectorAll("[data-times]")) {
      const times = paragraph.dataset.times.split(" ").map(Number);
      [...paragraph.children].forEach((element, place) => {
        const word = { index: this.words.length, element, start: times[2 * place], end: times[2 * place + 1] };
        this.words.push(word);
        this.#indexes.set(element, word);
      });
    }
  }

  /** The word that an element shows, if it is one. */
  wordOf(element) {
    return this.#indexes.get(element);
  }

  /** The last word that has begun by this time. */
  wordAt(time) {
    return this.words[this.#countWhile((word) => word.start <= time + TOLERANCE_SECONDS) - 1];
  }

  /** The first and last word that the selection touches, or null. */
  selected() {
    const selection = getSelection();
    if (selection.isCollapsed) return null;
    const range = selection.getRangeAt(0);
    if (!range.intersectsNode(this.root)) return null;
    const text = (word) => word.element.firstChild;
    const first = this.#countWhile((word) => range.comparePoint(text(word), text(word).length - 1) < 0);
    const last = this.#countWhile((word) => range.comparePoint(text(word), 1) <= 0) - 1;
    return first <= last ? [this.words[first], this.words[last]] : null;
  }

  #countWhile(holds) {
    let [low, high] = [0, this.words.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(this.words[middle])) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
