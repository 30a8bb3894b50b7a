// The slider, buttons and arrow keys that step through a replay.

import { button, fill, h, sprite } from "../dom.js";
import { inContext, t } from "../language.js";

const PACE_MS = 650;

export class Playback {
  #last = 0;
  #step = 0;
  #timer = 0;
  /** @type {(step: number) => void} */
  #draw = () => {};
  #playButton = button(
    inContext("a replay", "Play"),
    () => (this.#timer ? this.#pause() : this.#play()),
    "turf",
  );

  slider = h("input.playback", {
    type: "range",
    min: 0,
    "aria-label": inContext("a move in a game", "Move"),
  });
  controls = h(
    "div.controls",
    button([sprite("back"), t("Back")], () => this.seek(this.#step - 1), "turf"),
    this.#playButton,
    button([t("Next"), sprite("forward")], () => this.seek(this.#step + 1), "turf"),
  );

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => this.#pause());
  }

  get step() {
    return this.#step;
  }

  /**
   * Start on a replay whose steps run from 0 to `last`.
   * @param {number} last
   * @param {(step: number) => void} draw
   */
  load(last, draw, step = 0) {
    this.#last = last;
    this.#draw = draw;
    this.slider.max = String(last);
    this.seek(step);
  }

  /** @param {number} step */
  seek(step) {
    this.#pause();
    this.#show(step);
  }

  #play() {
    this.#show(this.#step === this.#last ? 0 : this.#step + 1);
    fill(this.#playButton, t("Pause"));
    this.#timer = setInterval(() => {
      this.#show(this.#step + 1);
      if (this.#step === this.#last) this.#pause();
    }, PACE_MS);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    fill(this.#playButton, inContext("a replay", "Play"));
  }

  /** @param {number} wanted */
  #show(wanted) {
    this.#step = Math.max(0, Math.min(wanted, this.#last));
    this.slider.valueAsNumber = this.#step;
    this.#draw(this.#step);
  }

  /** @param {KeyboardEvent} event */
  #onKey({ key, altKey, metaKey, target }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const inControl = target instanceof Element && target.closest("input, select, dialog");
    if (by && !altKey && !metaKey && !inControl) this.seek(this.#step + by);
  }
}
