// Choosing a board's period: a menu, a date, and buttons that step to the one before or after.

import { field, select } from "../common/forms.js";
import { button, fill, h, sprite } from "../dom.js";
import { t } from "../language.js";
import { kindOf, neighbourOf, periodName } from "./periods.js";

const PERIODS = [
  ["today", t("Today")],
  ["yesterday", t("Yesterday")],
  ["week", t("This week")],
  ["month", t("This month")],
  ["all", t("All time")],
  ["date", t("A chosen day")],
];

export class PeriodPicker {
  #choose;
  /** The period on show, as the server labels it. */
  #label = "";
  #menuSlot = h("div.field");
  #day = h("input", { type: "date" });
  #dayField = field(t("Day"), this.#day);
  #earlier = button([sprite("back"), t("Earlier")], () => this.#step(this.#earlier, -1));
  #later = button([t("Later"), sprite("forward")], () => this.#step(this.#later, 1));
  #steps = h("div.period-steps", this.#earlier, this.#later);

  elements = [this.#menuSlot, this.#dayField, this.#steps];

  /** @param {(period: string) => unknown} choose */
  constructor(choose) {
    this.#choose = choose;
    this.#day.addEventListener("change", () => this.#day.value && choose(this.#day.value));
  }

  /** @param {string | null} period Null for a board that has no periods. */
  draw(period) {
    const dated = period !== null && kindOf(period) === "day";
    this.#menuSlot.hidden = this.#steps.hidden = period === null;
    this.#dayField.hidden = !dated;
    if (period === null) return;
    if (dated) this.#day.value = period;
    const past = kindOf(period) && !dated ? [[period, periodName(period)]] : [];
    const menu = select([...PERIODS, ...past], dated ? "date" : period, (chosen) => {
      this.#dayField.hidden = chosen !== "date";
      const wanted = chosen === "date" ? this.#day.value : chosen;
      if (wanted) this.#choose(wanted);
    });
    fill(this.#menuSlot, field(t("Period"), menu));
  }

  /**
   * Say which period turned out to be on show, so that the buttons know its neighbours.
   * @param {string} label
   * @param {boolean} isLatest
   */
  settle(label, isLatest) {
    this.#label = label;
    this.#earlier.ariaDisabled = String(!kindOf(label));
    this.#later.ariaDisabled = String(!kindOf(label) || isLatest);
  }

  /** @type {(control: HTMLElement, direction: -1 | 1) => void} */
  #step(control, direction) {
    if (control.ariaDisabled === "true" || !kindOf(this.#label)) return;
    this.#label = neighbourOf(this.#label, direction);
    this.draw(this.#label);
    this.#choose(this.#label);
  }
}
