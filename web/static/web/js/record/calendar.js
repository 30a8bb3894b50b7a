// A month of the player's days, with their score on each shared hole.

import { explain, get } from "../api.js";
import {
  datesOf,
  formatDate,
  monthOf,
  neighbourOf,
  periodName,
  weekdayOf,
} from "../boards/periods.js";
import { button, fill, h, sprite } from "../dom.js";
import { number, t } from "../language.js";
import { notify } from "../messages.js";
import { isSealed, modeName } from "../modes.js";
import { counted, dayName } from "../words.js";
import { resultOn, sharedModes } from "./own-days.js";

/** @param {string} today */
export async function calendarOf(today) {
  let month = monthOf(today);
  const title = h("h2", { "aria-live": "polite" });
  const sheet = h("div");
  const earlier = button(sprite("back"), () => turnPage(-1));
  const later = button(sprite("forward"), () => month < monthOf(today) && turnPage(1));
  earlier.ariaLabel = t("The month before");
  later.ariaLabel = t("The month after");

  async function draw() {
    const wanted = month;
    const dates = datesOf(wanted);
    const { results } = await get(`/me/days?from=${dates[0]}&to=${dates.at(-1)}`);
    if (wanted !== month) return;
    fill(title, periodName(month));
    fill(sheet, monthTable(dates, results, today));
    later.ariaDisabled = String(month >= monthOf(today));
  }

  /** @param {-1 | 1} direction */
  function turnPage(direction) {
    const before = month;
    month = neighbourOf(month, direction);
    draw().catch((error) => {
      month = before;
      notify(explain(error));
    });
  }

  await draw();
  return [
    h("div.calendar-heading", title, earlier, later),
    sheet,
    h(
      "p.quiet",
      t("Strokes:"),
      " ",
      sharedModes().map((mode) => [scoreMark(mode, modeName(mode)), " "]),
    ),
  ];
}

/** @type {(mode: string, text: string) => HTMLElement} */
const scoreMark = (mode, text) =>
  h(isSealed(mode) ? "span.day-score.sealed" : "span.day-score", text);

/** @type {(dates: string[], played: Api.Day[], today: string) => HTMLElement} */
function monthTable(dates, played, today) {
  const lead = weekdayOf(dates[0]);
  const cells = [
    ...Array.from({ length: lead }, () => h("td")),
    ...dates.map((date) =>
      h(
        "td",
        { "aria-current": date === today && "date" },
        Number(date.slice(-2)),
        scoresOn(played.find((day) => day.date === date)),
      ),
    ),
  ];
  const weeks = Array.from({ length: Math.ceil(cells.length / 7) }, (_, week) =>
    h("tr", cells.slice(7 * week, 7 * week + 7)),
  );
  const firstMonday = (7 - lead) % 7;
  const weekdays = dates
    .slice(firstMonday, firstMonday + 7)
    .map((date) => h("th", { scope: "col" }, formatDate(date, { weekday: "short" })));
  return h("table.calendar", h("thead", h("tr", weekdays)), h("tbody", weeks));
}

/** @param {Api.Day | undefined} day */
const scoresOn = (day) =>
  day &&
  sharedModes().map((mode) => {
    const result = resultOn(day, mode);
    if (!result) return null;
    const label = `${modeName(mode)}, ${dayName(day.date)}: ${counted.strokes(result.score)}`;
    const props = { href: `#/games/${result.game}`, "aria-label": label, title: label };
    return h("a", props, scoreMark(mode, number(result.score)));
  });
