// The watch page.

import { enableCiting } from "./cite.js";
import { enableFind } from "./find.js";
import { follow } from "./follow.js";
import { bindKeys, playerKeys } from "./keys.js";
import { Player } from "./player.js";
import { enableTimeLinks, followChapters } from "./seek.js";
import { Transcript } from "./transcript.js";

function playClickedWords(player, transcript) {
  transcript.root.addEventListener("click", ({ target }) => {
    const word = transcript.wordOf(target);
    if (!word || !getSelection().isCollapsed) return;
    if (target.matches(".changed")) target.closest(".passage").classList.add("explained");
    player.play(word.start);
  });
}

const player = new Player();
bindKeys(playerKeys(player));

if (document.getElementById("transcript")) {
  const transcript = new Transcript();
  const release = follow(player, transcript);
  playClickedWords(player, transcript);
  enableTimeLinks(player);
  followChapters(player);
  player.open();
  bindKeys({ "/": enableFind(player, transcript, release), q: enableCiting(player, transcript) });
} else {
  player.open();
}
