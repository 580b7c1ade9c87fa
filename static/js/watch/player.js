// The recording and its controls (watch/player.html). Without a recording it still keeps a position.

export class Player extends EventTarget {
  #position = 0;
  #stopAt = Infinity;
  #frame = 0;

  constructor(root = document.getElementById("player")) {
    super();
    this.root = root;
    this.media = root.querySelector("video, audio");
    if (this.media) this.#connect();
    new ResizeObserver(() => {
      document.documentElement.style.setProperty("--player-height", `${root.offsetHeight}px`);
    }).observe(root);
  }

  get time() {
    return this.media?.currentTime ?? this.#position;
  }

  /** Go to the moment that the page's address asks for, if any. */
  open() {
    const { moment, stopAt } = this.root.dataset;
    if (moment) this.play(Number(moment), Number(stopAt ?? Infinity));
  }

  seek(time) {
    this.#position = Math.max(time, 0);
    this.#stopAt = Infinity;
    if (this.media) this.media.currentTime = this.#position;
    this.#tell("time");
    this.#tell("seek");
  }

  play(from, until = Infinity) {
    this.seek(from);
    this.#stopAt = until;
    this.#resume();
  }

  toggle() {
    if (this.media?.paused) this.#resume();
    else this.media?.pause();
  }

  skip(seconds) {
    this.seek(this.time + seconds);
  }

  changeSpeed(steps) {
    const speeds = this.root.querySelector("select");
    const option = speeds?.options[speeds.selectedIndex + steps];
    if (option) this.media.playbackRate = Number(option.value);
  }

  toggleCaptions() {
    const track = this.media?.textTracks[0];
    if (track) track.mode = track.mode === "showing" ? "disabled" : "showing";
  }

  #resume() {
    this.media?.play().catch(() => {}); // a browser may refuse until the visitor has clicked
  }

  #tell(type) {
    this.dispatchEvent(new Event(type));
  }

  // "timeupdate" comes four times a second, too seldom for short words, but also in a hidden tab.
  #tick = () => {
    if (this.time >= this.#stopAt) {
      this.#stopAt = Infinity;
      this.media.pause();
    }
    this.#tell("time");
    cancelAnimationFrame(this.#frame);
    if (!this.media.paused) this.#frame = requestAnimationFrame(this.#tick);
  };

  #connect() {
    const { media, root } = this;
    const speeds = root.querySelector("select");
    const showFailure = () => (root.querySelector(".error").hidden = !media.error);
    for (const type of ["play", "timeupdate"]) media.addEventListener(type, this.#tick);
    media.addEventListener("seeking", () => {
      if (Math.abs(this.time - this.#position) < 0.01) return; // `seek` has told of it
      this.#stopAt = Infinity;
      this.#tell("time");
      this.#tell("seek");
    });
    media.addEventListener("ratechange", () => (speeds.value = media.playbackRate));
    media.addEventListener("error", showFailure);
    showFailure();
    speeds.addEventListener("change", () => (media.playbackRate = Number(speeds.value)));
    for (const button of root.querySelectorAll("[data-skip]")) {
      button.addEventListener("click", () => this.skip(Number(button.dataset.skip)));
    }
    if (media.textTracks.length) this.#connectCaptions(media.textTracks[0]);
  }

  // Browsers draw no captions for audio, so its sleeve shows them.
  #connectCaptions(track) {
    const button = this.root.querySelector("[data-captions]");
    const line = this.root.querySelector(".caption");
    const title = line?.textContent;
    const show = () => {
      button.setAttribute("aria-pressed", track.mode === "showing");
      if (!line) return;
      const cue = track.mode === "showing" ? track.activeCues?.[0] : null;
      if (cue) line.textContent = cue.getCueAsHTML().textContent;
      else if (track.mode !== "showing") line.textContent = title;
    };
    button.addEventListener("click", () => this.toggleCaptions());
    this.media.textTracks.addEventListener("change", show);
    track.addEventListener("cuechange", show);
    show();
  }
}
