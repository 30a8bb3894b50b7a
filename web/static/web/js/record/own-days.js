// The player's days on the shared holes: the trend of their scores, and their past ranks.

import { formatDate } from "../boards/periods.js";
import { field, select } from "../common/forms.js";
import { folded, paged } from "../common/lists.js";
import { columnHeading, nameHeading, rowHeading } from "../common/sheets.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { allModes, holePar, modeName } from "../modes.js";
import { dayName } from "../words.js";
import { lineChart } from "./line-chart.js";

const DAYS_IN_TREND = 30;

export const sharedModes = () => allModes().flatMap(({ mode, shared }) => (shared ? mode : []));

/**
 * A day has a field for each shared mode, under the mode's name.
 * @type {(day: Api.Day | undefined, mode: string) => Api.DayResult | null}
 */
export const resultOn = (day, mode) =>
  day?.[/** @type {Exclude<keyof Api.Day, "date">} */ (mode)] ?? null;

/** @param {Api.Day[]} days Newest first. */
export function trendChart(days) {
  /** @param {string} mode */
  const resultsOf = (mode) =>
    days
      .flatMap((day) => {
        const result = resultOn(day, mode);
        return result && !result.voided ? { date: day.date, ...result } : [];
      })
      .slice(0, DAYS_IN_TREND)
      .reverse();
  const modes = sharedModes().filter((mode) => resultsOf(mode).length > 1);
  if (!modes.length) return null;

  const chart = h("div");
  /** @param {string} mode */
  function draw(mode) {
    const results = resultsOf(mode);
    fill(
      chart,
      lineChart({
        labels: results.map(({ date }) => formatDate(date, { day: "numeric", month: "short" })),
        lines: [
          { name: t("Your strokes"), values: results.map(({ score }) => score) },
          { name: t("The field"), values: results.map(({ field_mean }) => field_mean) },
        ],
        level: { name: t("Par {par}", { par: holePar(mode) }), value: holePar(mode) },
        lowerIsBetter: true,
      }),
    );
  }
  draw(modes[0]);
  const choices = modes.map((mode) => [mode, modeName(mode)]);
  return folded(
    t("Trend"),
    modes.length > 1
      ? field(t("Hole"), select(choices, modes[0], draw))
      : h("p.quiet", modeName(modes[0])),
    chart,
  );
}

/** @param {Api.List<Api.Day>} firstPage */
export async function pastRanks(firstPage) {
  if (!firstPage.results.length) return null;
  const body = h("tbody");
  const more = await paged("ranks", body, firstPage, (day) =>
    h(
      "tr",
      rowHeading(dayName(day.date)),
      sharedModes().map((mode) => h("td", rankOn(day, mode))),
    ),
  );
  const headings = sharedModes().map((mode) => columnHeading(modeName(mode)));
  const table = h("table.sheet.ranks", h("thead", h("tr", nameHeading(t("Day")), headings)), body);
  return folded(t("Past ranks"), table, more);
}

/** @type {(day: Api.Day, mode: string) => import("../dom.js").Child} */
function rankOn(day, mode) {
  const result = resultOn(day, mode);
  if (!result) return "–";
  if (result.rank === null) return t("Withdrawn");
  const href = `#/boards/${mode}?period=${day.date}&around=me`;
  return [
    h("a", { href }, t("{rank} of {players}", { rank: result.rank, players: result.players })),
    !result.final && h("span.quiet", t("so far")),
  ];
}
