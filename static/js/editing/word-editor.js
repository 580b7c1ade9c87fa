// The form in which an editor retypes a run of words.

import { bringIntoView } from "../watch/follow.js";

const MARGIN_SECONDS = 1.5; // heard on either side of the words

export class WordEditor {
  #words = [];

  constructor(player, transcript) {
    this.player = player;
    this.transcript = transcript;
    this.form = document.getElementById("word-editor");
    this.input = this.form.elements.text;
    this.form.addEventListener("reset", () => this.#pick([]));
    this.form.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    this.form.addEventListener("click", ({ target }) => {
      if (target.matches("[data-replay]")) this.#listen();
      if (target.matches("[data-extend]")) this.#extend(Number(target.dataset.extend));
    });
  }

  /** When the words being edited start, or undefined. */
  get start() {
    return this.#words[0]?.start;
  }

  open(first, last, text) {
    this.#pick(this.transcript.words.slice(first.index, last.index + 1));
    this.input.value = text ?? this.#words.map((word) => word.element.textContent).join(" ");
    this.input.focus({ preventScroll: true });
    this.input.select();
    bringIntoView(first.element);
    this.#listen();
  }

  close() {
    this.form.reset();
  }

  #pick(words) {
    for (const word of this.#words) word.element.classList.remove("picked");
    for (const word of words) word.element.classList.add("picked");
    this.#words = words;
    this.form.hidden = !words.length;
    this.form.elements.first.value = words[0]?.index ?? "";
    this.form.elements.last.value = words.at(-1)?.index ?? "";
  }

  #listen() {
    this.player.play(this.start - MARGIN_SECONDS, this.#words.at(-1).end + MARGIN_SECONDS);
  }

  #extend(step) {
    const word = this.transcript.words[this.#words.at(step < 0 ? 0 : -1).index + step];
    if (!word) return;
    const [typed, added] = [this.input.value, word.element.textContent];
    this.#pick(step < 0 ? [word, ...this.#words] : [...this.#words, word]);
    this.input.value = step < 0 ? `${added} ${typed}` : `${typed} ${added}`;
  }
}
