// A board that steps through a line of moves.

import { button, fill, h, sprite } from "../dom.js";
import { acceptsOf } from "../modes.js";
import { replay } from "../rules.js";
import { Board } from "../table/board.js";
import { describeMove } from "../table/commentary.js";
import { count } from "../words.js";
import { reviewChart } from "./review.js";

const PACE_MS = 650;

export class Stepper {
  #game;
  #board;
  #moves;
  #review = null;
  #chart = null;
  #step = 0;
  #timer = null;
  #caption = h("p.message", { role: "status" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  #track = h("div.panel", this.#slider);
  #playButton = button("Play", () => (this.#timer ? this.#pause() : this.#play()), "turf");

  /** `game` is anything with a `deal` and `rules`. */
  constructor(game, flagNumber, signal) {
    this.#game = game;
    this.#board = new Board(game.deal, flagNumber);
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    const back = button([sprite("back"), "Back"], () => this.seek(this.#step - 1), "turf");
    const next = button(["Next", sprite("forward")], () => this.seek(this.#step + 1), "turf");
    this.element = h(
      "div.replay",
      this.#track,
      this.#board.element,
      this.#caption,
      h("div.controls", back, this.#playButton, next),
    );

    const onKey = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const taken = event.altKey || event.metaKey || event.target.closest("input, dialog");
      if (by && !taken) this.seek(this.#step + by);
    };
    document.addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", () => this.#pause());
  }

  /** Start on a line, under the chart of its review if it has one. */
  load(moves, review = null) {
    this.#moves = moves;
    this.#review = review;
    this.#chart?.element.remove();
    this.#chart = review && reviewChart(review, (step) => this.seek(step));
    if (this.#chart) this.#track.prepend(this.#chart.element);
    this.#slider.max = moves.length;
    this.seek(0);
  }

  seek(step) {
    this.#pause();
    this.#show(step);
  }

  #play() {
    this.#show(this.#step === this.#moves.length ? 0 : this.#step + 1);
    fill(this.#playButton, "Pause");
    this.#timer = setInterval(() => {
      this.#show(this.#step + 1);
      if (this.#step === this.#moves.length) this.#pause();
    }, PACE_MS);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    fill(this.#playButton, "Play");
  }

  #show(wanted) {
    const total = this.#moves.length;
    const step = Math.max(0, Math.min(wanted, total));
    const moves = this.#moves.slice(0, step);
    const position = replay(this.#game.deal, acceptsOf(this.#game.rules), moves);
    this.#step = step;
    this.#slider.value = step;
    this.#board.draw(position, moves, { marked: this.#moves[step] });
    this.#chart?.point(step);
    const text = step
      ? `Move ${step} of ${total}. ${describeMove(moves.at(-1), position)}`
      : `The deal, with ${count(total, "move")} to come.`;
    fill(this.#caption, text, this.#cost(step));
  }

  #cost(step) {
    if (!this.#review || !step) return null;
    const { attainable, lost_at: lostAt } = this.#review;
    const cost = attainable[step] - attainable[step - 1];
    if (step - 1 === lostAt) return " This gave up the clear.";
    return cost > 0 && ` This cost ${count(cost, "stroke")}.`;
  }
}
