// The row of buttons under the cards.

import { button, h, sprite } from "../dom.js";
import { t } from "../language.js";
import { newLabel } from "./leaving.js";
import { nextStep } from "./next-step.js";
import { optionsButton } from "./options.js";

/** @import { Seat } from "./seat.js" */
/** @import { Table } from "./table.js" */

export class Controls {
  #seat;
  #table;
  #whilePlaying;
  #again;

  /**
   * @param {Seat} seat
   * @param {Pick<Table, "undo" | "canUndo" | "hint" | "restart" | "dealAnother" | "toggleBanner" | "playAgain">} table
   */
  constructor(seat, table) {
    const { hole, day } = seat;
    /** @type {(icon: string, label: string, command: () => unknown) => HTMLButtonElement} */
    const control = (icon, label, command) => button([sprite(icon), label], command, "turf");
    this.#seat = seat;
    this.#table = table;
    this.undo = control("undo", t("Undo"), () => table.undo());
    this.result = control("flag", t("Result"), () => table.toggleBanner());
    this.#again = control("again", t("Play again"), () => table.playAgain());
    this.#whilePlaying = [
      !hole.sealed && control("bulb", t("Hint"), () => table.hint()),
      hole.repeatable && control("again", t("Restart"), () => table.restart()),
      !day && control("cards", newLabel(hole.game.mode), () => table.dealAnother()),
    ].filter((each) => each !== false);
    this.element = h(
      "div.controls",
      this.undo,
      this.#whilePlaying,
      this.#again,
      this.result,
      optionsButton(),
    );
  }

  draw() {
    const { hole, day } = this.#seat;
    const over = hole.position.over || !hole.playing;
    const focused = document.activeElement;
    // Not `disabled`, which would drop the focus of whoever had just pressed it.
    this.undo.setAttribute("aria-disabled", String(!this.#table.canUndo));
    for (const each of this.#whilePlaying) each.hidden = over;
    this.result.hidden = !over;
    const offered = nextStep(this.#seat).address === undefined;
    this.#again.hidden = !over || !day || hole.sealed || offered;
    const lostFocus = [...this.#whilePlaying, this.#again, this.result].some(
      (b) => b === focused && b.hidden,
    );
    if (lostFocus) (over ? this.result : this.undo).focus();
  }
}
