// A board that steps through a line of moves. The caption and the ring are about the next move.

import { fill, h } from "../dom.js";
import { plural, sentences, t } from "../language.js";
import { acceptsOf } from "../modes.js";
import { replay, TURN } from "../rules.js";
import { Board } from "../table/board.js";
import { cardName } from "../words.js";
import { Playback } from "./playback.js";

/**
 * @typedef {object} Line
 * @property {string} moves
 * @property {(index: number) => string | null} [remarkOnMove]
 * @property {(index: number) => string | undefined} [betterMove] Ringed in place of the one played.
 * @property {number} [branch] For a best line, the step at which it leaves the game's own.
 * @property {{element: Element, point(step: number): void}} [chart] Shown over the slider.
 */

export class Stepper {
  #game;
  #board;
  /** @type {Line} */
  #line = { moves: "" };
  #playback;
  #track;
  #caption = h("p.message", { role: "status", tabindex: 0 });
  #wasChosen = false;
  /** @type {(line: Line) => void} */
  onLoad = () => {};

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

  get line() {
    return this.#line;
  }

  /**
   * Load a line that the reader asked for, and bring the cards into view.
   * @param {Line} line
   * @param {number} step
   */
  show(line, step) {
    this.#wasChosen = true;
    this.load(line, step);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * Change to another commentary on the same moves, unless the reader has chosen a line.
   * @param {Line} line
   */
  offer(line) {
    if (this.#wasChosen) return;
    this.#use(line);
    this.#draw(this.step);
  }

  /**
   * Lead with this until the reader moves on, since the rest of a story is below the first screen.
   * @param {string} headline
   */
  introduce(headline) {
    if (this.step === 0 && !this.#wasChosen) fill(this.#caption, h("b", headline));
  }

  /** @param {Line} line */
  load(line, step = 0) {
    this.#use(line);
    this.#playback.load(line.moves.length, (each) => this.#draw(each), step);
  }

  /** @param {Line} line */
  #use(line) {
    this.#line = line;
    // The slider stays in the page, so that it keeps the focus.
    this.#playback.slider.previousElementSibling?.remove();
    if (line.chart) this.#track.prepend(line.chart.element);
    this.onLoad(line);
  }

  /** @param {number} step */
  seek(step) {
    this.#playback.seek(step);
  }

  /** @param {number} step */
  #draw(step) {
    const { moves, chart, betterMove } = this.#line;
    const played = moves.slice(0, step);
    const position = this.#positionAfter(played);
    this.#board.draw(position, played, { marked: betterMove?.(step) ?? moves[step] });
    chart?.point(step);
    const ending = position.cleared
      ? t("The end: a clear.")
      : plural("The end: {n} card left.", "The end: {n} cards left.", position.cardsLeft);
    fill(this.#caption, step < moves.length ? this.#describeMove(step) : ending);
  }

  /** @param {string} moves */
  #positionAfter(moves) {
    return replay(this.#game.deal, acceptsOf(this.#game.rules), moves);
  }

  /** @param {number} index */
  #describeMove(index) {
    const { moves, branch = Infinity, remarkOnMove } = this.#line;
    const { waste } = this.#positionAfter(moves.slice(0, index + 1));
    const card = moves[index] === TURN || waste === null ? "" : cardName(waste);
    const values = { move: index + 1, moves: moves.length, card };
    const played = card
      ? t("Move {move} of {moves}: the {card}.", values)
      : t("Move {move} of {moves}: turn the stock.", values);
    const best = card
      ? t("Best line, move {move} of {moves}: the {card}.", values)
      : t("Best line, move {move} of {moves}: turn the stock.", values);
    return sentences(index < branch ? played : best, remarkOnMove?.(index));
  }
}
