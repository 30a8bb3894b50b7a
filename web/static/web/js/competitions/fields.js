// The fields that setting a competition up and changing it share.

import { addDays } from "../boards/periods.js";
import { field, input } from "../common/forms.js";
import { h } from "../dom.js";
import { t } from "../language.js";

const MAX_NAME = 60;

/**
 * A longer name made from a competition's, which is cut short if the whole would not fit.
 * @type {(name: string, worded: (part: string) => string) => string}
 */
export const fitted = (name, worded) =>
  worded([...name].slice(0, MAX_NAME - worded("").length).join(""));

/** @type {(name: string, value: number | string, max: number, min?: number) => HTMLInputElement} */
const whole = (name, value, max, min = 1) =>
  input(name, { type: "number", inputmode: "numeric", min, max, value, required: value !== "" });

export const nameField = (value = "") =>
  field(t("Name"), input("name", { value, maxlength: MAX_NAME, dir: "auto", autocomplete: "off" }));

export const noteField = (value = "") =>
  field(
    t("Note"),
    h("textarea.note", { name: "note", rows: 3, maxlength: 2000, dir: "auto" }, value),
    t("Optional: your own rules, and the prize."),
  );

/** @type {(today: string, value?: string) => HTMLElement} */
export const firstDayField = (today, value = addDays(today, 1)) =>
  field(
    t("First day"),
    input("first_day", { type: "date", value, min: addDays(today, 1), max: addDays(today, 366) }),
  );

/** @type {(days: number, bestDays?: number) => HTMLElement[]} */
export const leagueFields = (days, bestDays = days) => [
  field(t("Days in the league"), whole("days", days, 92)),
  field(
    t("Best days that count"),
    whole("best_days", bestDays < days ? bestDays : "", 92),
    t("Leave it empty for all. Fewer forgives weekends and holidays."),
  ),
];

/** @type {(days: number, name?: string) => HTMLElement} */
export const roundField = (days, name = "days") =>
  field(t("Days in a round"), whole(name, days, 7));

/** @param {number} top */
export const topField = (top) => field(t("Qualifiers"), whole("top", top, 500, 2));

/** @param {import("../common/forms.js").Values} values */
export const leagueDays = ({ days, best_days }) => ({
  days: Number(days),
  best_days: best_days ? Number(best_days) : null,
});
