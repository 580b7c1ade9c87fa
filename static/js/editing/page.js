// The editing page.

import { enableFind } from "../watch/find.js";
import { follow } from "../watch/follow.js";
import { bindKeys, playerKeys } from "../watch/keys.js";
import { Player } from "../watch/player.js";
import { enableTimeLinks } from "../watch/seek.js";
import { Transcript } from "../watch/transcript.js";
import { saveInPlace } from "./saving.js";
import { WordEditor } from "./word-editor.js";

const player = new Player();
const transcript = new Transcript();
const editor = new WordEditor(player, transcript);
const release = follow(player, transcript);

function openAt(time) {
  const word = transcript.wordAt(time);
  if (word) editor.open(word, word);
}

transcript.root.addEventListener("click", ({ target }) => {
  const word = transcript.wordOf(target);
  const words = transcript.selected() ?? (word && [word, word]);
  if (words) editor.open(...words);
});

document.getElementById("panels").addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-now]")) target.previousElementSibling.value = player.time.toFixed(2);
  if (target.matches("[data-open]")) {
    event.preventDefault();
    openAt(Number(target.dataset.open));
  }
});

enableTimeLinks(player);
saveInPlace(transcript, editor);
bindKeys({ ...playerKeys(player), "/": enableFind(player, transcript, release), e: () => openAt(player.time) });
if (new URLSearchParams(location.search).has("open")) openAt(Number(player.root.dataset.moment));
else player.open();
