// Find in the transcript (watch/tools.html), whatever the case, accents and punctuation.

import { bringIntoView } from "./follow.js";

const TYPING_MILLISECONDS = 150;

const fold = (text) =>
  text.toLowerCase().normalize("NFKD").replaceAll("ß", "ss").replaceAll("đ", "dj")
    .replace(/[\s\p{Pd}]+/gu, " ").replace(/[^\p{L}\p{N} ]/gu, "").replace(/ +/g, " ").trim();

/** The folded text, and for each of its letters the word that it belongs to. */
function spell(words) {
  const folded = words.map((word) => fold(word.element.textContent)).map((text) => text && ` ${text}`);
  return { text: folded.join(""), owners: folded.flatMap((text, index) => Array(text.length).fill(index)) };
}

/** The words of each match. A match may lie inside a word, but a word counts once. */
function search({ text, owners }, words, wanted) {
  const matches = [];
  for (let at = wanted ? text.indexOf(wanted) : -1; at >= 0; at = text.indexOf(wanted, at + wanted.length)) {
    const [first, last] = [owners[at], owners[at + wanted.length - 1]];
    if (matches.at(-1)?.at(-1).index !== last) matches.push(words.slice(first, last + 1));
  }
  return matches;
}

export function enableFind(player, transcript, onMove) {
  const form = document.getElementById("find");
  const input = form.querySelector("input");
  let [spelled, spelledWords, matches, current, timer] = [null, null, [], 0, 0];

  const mark = (words, name, on) => words?.forEach((word) => word.element.classList.toggle(name, on));

  function choose(number) {
    mark(matches[current], "current", false);
    current = (number + matches.length) % matches.length || 0;
    mark(matches[current], "current", true);
    const count = matches.length ? `${current + 1} of ${matches.length}` : "No match";
    form.querySelector("output").value = input.value.trim() && count;
  }

  function refresh() {
    clearTimeout(timer);
    timer = 0;
    if (spelledWords !== transcript.words) [spelled, spelledWords] = [spell(transcript.words), transcript.words];
    mark(matches[current], "current", false);
    mark(matches.flat(), "found", false);
    matches = search(spelled, transcript.words, fold(input.value));
    mark(matches.flat(), "found", true);
    choose(Math.max(matches.findIndex((words) => words.at(-1).end > player.time), 0));
  }

  function step(direction) {
    if (timer) refresh();
    else choose(current + direction);
    if (!matches.length) return;
    onMove();
    bringIntoView(matches[current][0].element);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(step, TYPING_MILLISECONDS);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!event.ctrlKey && !event.metaKey) step(event.shiftKey ? -1 : 1);
    else if (matches.length) player.play(matches[current][0].start);
  });
  for (const button of form.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => step(Number(button.dataset.step)));
  }
  if (input.value) refresh();
  return () => input.select();
}
