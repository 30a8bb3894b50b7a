// The ordinary table, laid with a puzzle or a lesson in place of a hole.

import { button, fill, h, sprite } from "../dom.js";
import { sentences, t } from "../language.js";
import { figures, panel, sky } from "../layout.js";
import { announce } from "../messages.js";
import { acceptsOf } from "../modes.js";
import { RANKS, replay, TURN } from "../rules.js";
import { allowSounds, playSound, soundOfMove } from "../sounds.js";
import { Board } from "../table/board.js";
import { describeMove, describeWaste, refusal } from "../table/commentary.js";
import { bindKeys } from "../table/keys.js";
import { countsOf, keyList } from "../table/panels.js";
import { kingRule } from "../words.js";

/** @import { Child } from "../dom.js" */
/**
 * A lesson that turns the stock also gives its cards, in order.
 * @typedef {{rules: string, columns: string[][], waste: string, unseen: string[], stock?: string[]}} Setup
 */
/** @typedef {{title: string, subtitle: string, number: number, figure: [string, string]}} Caption */
/** @typedef {{play(move: string): void, undo(): void, goOn(): void}} Commands */

export class RangeTable {
  moves = "";
  #deal;
  #accepts;
  #unseen;
  #message = h("p.message");
  #counts = h("ul.counts", { "aria-label": t("Ranks still in the stock") });
  #controls = h("div.controls");

  /**
   * @param {Setup} setup
   * @param {Caption} caption
   * @param {Commands} commands
   * @param {AbortSignal} signal
   */
  constructor({ rules, columns, waste, unseen, stock }, caption, commands, signal) {
    this.#deal = { columns, waste, stock: stock ?? unseen.map(() => null) };
    this.#accepts = acceptsOf(rules);
    this.#unseen = unseen;
    this.board = new Board(this.#deal, caption.number, (move) => commands.play(move));
    const heading = sky(
      h("div", h("h1", caption.title), h("p.subtitle", caption.subtitle)),
      figures([caption.figure]),
    );
    const tally = h("p", h("span", t("In the stock")), h("b", kingRule(this.#accepts)));
    const play = h(
      "div.play",
      [this.board.element, this.#message],
      [h("div.tally", tally, this.#counts), this.#controls],
    );
    const side = h("div.side", panel(t("Keys"), keyList(t("Go on to the next"), { hints: false })));
    this.element = h("div.table.range", heading, h("div.fairway", play, side));
    allowSounds(signal);
    const keys = {
      play: (/** @type {string} */ move) => commands.play(move),
      undo: () => commands.undo(),
      hint: () => announce(t("There are no hints here.")),
      goOn: () => commands.goOn(),
    };
    bindKeys(this.board.spots, keys, signal);
  }

  get position() {
    return replay(this.#deal, this.#accepts, this.moves);
  }

  /**
   * Whether a move is legal. If not, the player is told why.
   * @param {string} move
   */
  allows(move) {
    const { position } = this;
    if (position.legalMoves.includes(move)) return true;
    this.board.refuse(move, position);
    playSound("refused");
    this.say(refusal(move, position, this.#accepts));
    return false;
  }

  /**
   * @param {string} move
   * @param {Parameters<RangeTable["draw"]>[0]} [pointers]
   */
  play(move, pointers) {
    this.moves += move;
    soundOfMove(this.position);
    announce(describeMove(move, this.position));
    this.draw(pointers);
  }

  undo() {
    if (!this.moves) return announce(t("There is nothing to undo."));
    this.moves = this.moves.slice(0, -1);
    announce(sentences(t("Undone."), describeWaste(this.position)));
    this.draw();
  }

  /** @param {{marked?: string, settled?: boolean}} [pointers] A settled table offers no card. */
  draw({ marked, settled } = {}) {
    const { position, moves } = this;
    this.board.draw(position, moves, { marked, playable: settled ? "" : position.legalMoves });
    const turned = this.#deal.stock.slice(0, moves.split(TURN).length - 1);
    const left = RANKS.map((rank) => [
      rank,
      this.#unseen.filter((each) => each === rank).length -
        turned.filter((card) => card?.[0] === rank).length,
    ]);
    fill(this.#counts, countsOf(Object.fromEntries(left)));
  }

  /**
   * @param {string} text
   * @param {{lead?: string, right?: boolean, spoken?: boolean}} [how] `lead` goes first, in bold.
   */
  say(text, { lead, right, spoken = true } = {}) {
    const words = h("span", lead && [h("b", right && sprite("tick"), lead), " "], text);
    fill(this.#message, h(right ? "span.remark.right" : "span.remark", words));
    if (spoken) announce(sentences(lead, text));
  }

  /**
   * Whoever was on one of the old buttons goes to the last of the new.
   * @param {HTMLElement[]} controls
   */
  offer(...controls) {
    const hadFocus = this.#controls.contains(document.activeElement);
    fill(this.#controls, controls);
    if (hadFocus) controls.at(-1)?.focus();
  }
}

/** @type {(icon: string, label: string, command: () => unknown) => HTMLButtonElement} */
export const control = (icon, label, command) => button([sprite(icon), label], command, "turf");

/** @type {(label: string, command: () => unknown) => HTMLButtonElement} */
export function onwards(label, command) {
  const element = button(label, command, "primary");
  element.setAttribute("aria-keyshortcuts", "N");
  return element;
}
