// A board that steps through a line of moves. The caption and the ring are both about the next move.

import { fill, h } from "../dom.js";
import { acceptsOf } from "../modes.js";
import { replay, TURN } from "../rules.js";
import { Board } from "../table/board.js";
import { cardName, count } from "../words.js";
import { Playback } from "./playback.js";

/**
 * @typedef {object} Line
 * @property {string} moves
 * @property {(index: number) => string} [nameOfMove] "Move 8" unless given.
 * @property {(index: number) => string | null} [remarkOnMove]
 * @property {{element: Element, point(step: number): void}} [chart] Shown over the slider.
 */

export class Stepper {
  #game;
  #board;
  /** @type {Line} */
  #line = { moves: "" };
  #playback;
  #track;
  #caption = h("p.message", { role: "status" });

  /**
   * @param {{deal: Api.Deal, rules: string}} game
   * @param {number} flagNumber
   * @param {AbortSignal} signal
   */
  constructor(game, flagNumber, signal) {
    this.#game = game;
    this.#board = new Board(game.deal, flagNumber);
    this.#playback = new Playback(signal);
    this.#track = h("div.panel", this.#playback.slider);
    /** The row of buttons under the cards, which a review adds to. */
    this.controls = this.#playback.controls;
    this.element = h("div.replay", this.#track, this.#board.element, this.#caption, this.controls);
  }

  /** How many moves have been played. */
  get step() {
    return this.#playback.step;
  }

  /** @param {Line} line */
  load(line, step = 0) {
    this.#line = line;
    // The slider stays in the page, so that it keeps the focus.
    this.#playback.slider.previousElementSibling?.remove();
    if (line.chart) this.#track.prepend(line.chart.element);
    this.#playback.load(line.moves.length, (each) => this.#draw(each), step);
  }

  /** @param {number} step */
  seek(step) {
    this.#playback.seek(step);
  }

  /** @param {number} step */
  #draw(step) {
    const { moves, chart } = this.#line;
    const played = moves.slice(0, step);
    const position = this.#positionAfter(played);
    this.#board.draw(position, played, { marked: moves[step] });
    chart?.point(step);
    const ending = position.cleared ? "a clear" : `${count(position.cardsLeft, "card")} left`;
    fill(this.#caption, step < moves.length ? this.#describeMove(step) : `The end: ${ending}.`);
  }

  /** @param {string} moves */
  #positionAfter(moves) {
    return replay(this.#game.deal, acceptsOf(this.#game.rules), moves);
  }

  /** @param {number} index */
  #describeMove(index) {
    const { moves, nameOfMove, remarkOnMove } = this.#line;
    const { waste } = this.#positionAfter(moves.slice(0, index + 1));
    const action =
      moves[index] === TURN || waste === null
        ? "turn the stock"
        : `the ${cardName(waste)} from column ${moves[index]}`;
    const name = nameOfMove?.(index) ?? `Move ${index + 1}`;
    return `${name} of ${moves.length}: ${action}. ${remarkOnMove?.(index) ?? ""}`.trim();
  }
}
