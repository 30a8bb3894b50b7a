// The parts of a player's record that both Statistics and their public page show.

import { h } from "../dom.js";
import { figures, panel } from "../layout.js";
import { allModes, isSealed, modeName } from "../modes.js";
import { columnHeading, figureCell, nameHeading, rowHeading } from "../shared/sheets.js";
import { count, number } from "../words.js";

/** @typedef {Api.Statistics["modes"]} Records */

/**
 * A panel for each shared hole, which counts days however many attempts each took.
 * @param {Records} records
 */
export function dayPanels(records) {
  const panels = allModes().flatMap(({ mode }) => {
    const { days } = records[mode];
    if (!days) return [];
    return panel(
      modeName(mode),
      figures([
        [isSealed(mode) ? "Medal streak" : "Current streak", days.streak.current],
        [isSealed(mode) ? "Longest" : "Best streak", days.streak.best],
        ["Days played", number(days.played)],
      ]),
      days.played > 0 &&
        h(
          "p.quiet",
          `${count(days.cleared, "day")} cleared · ${number(days.total / days.played)} strokes a day`,
        ),
    );
  });
  return h("div.tiles.day-records", panels);
}

/** @param {Records} records */
export function attemptsPanel(records) {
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
  const headings = ["Played", "Cleared", "Best", "Mean"].map(columnHeading);
  return (
    rows.length > 0 &&
    panel(
      "Every attempt",
      h("table.sheet", h("thead", h("tr", nameHeading("Game"), headings)), h("tbody", rows)),
    )
  );
}
