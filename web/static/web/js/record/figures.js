// The parts of a player's record that both Statistics and their public page show.

import { folded } from "../common/lists.js";
import {
  columnHeading,
  figureCell,
  nameHeading,
  rowHeading,
  scrollable,
} from "../common/sheets.js";
import { h } from "../dom.js";
import { inContext, number, plural, t } from "../language.js";
import { figures, panel } from "../layout.js";
import { allModes, modeName } from "../modes.js";

/** @typedef {Api.Statistics["modes"]} Records */

/**
 * The one streak, and a line for each shared hole, which counts days however many attempts each took.
 * @param {Pick<Api.Statistics, "streak" | "modes">} record
 */
export function streakPanel({ streak, modes }) {
  const lines = allModes().flatMap(({ mode }) => {
    const { days } = modes[mode];
    if (!days?.played) return [];
    const facts = [
      plural("{n} day played", "{n} days played", days.played),
      plural("{n} cleared", "{n} cleared", days.cleared),
      plural("{n} stroke a day", "{n} strokes a day", days.total / days.played),
    ];
    return h("p.quiet.days-played", h("b", modeName(mode)), " · ", facts.join(" · "));
  });
  return panel(
    null,
    figures([
      [t("Current streak"), number(streak.current)],
      [t("Best streak"), number(streak.best)],
    ]),
    lines,
  );
}

/** @param {Records} records */
export function attemptsTable(records) {
  const rows = allModes().flatMap(({ mode }) => {
    const { played, cleared, best, total } = records[mode];
    if (!played) return [];
    // The API's `mean` is rounded already, and rounding it again would turn 9.545 into 9.6.
    return h(
      "tr",
      rowHeading(modeName(mode)),
      [played, cleared, best, total / played].map(figureCell),
    );
  });
  const headings = [
    t("Played"),
    t("Cleared"),
    inContext("a player’s best score", "Best"),
    t("Mean"),
  ].map(columnHeading);
  const table = h(
    "table.sheet",
    h("thead", h("tr", nameHeading(t("Game")), headings)),
    h("tbody", rows),
  );
  return rows.length > 0 && folded(t("Every attempt"), scrollable(t("Every attempt"), table));
}
