// The day on one card: the hole, then the Medal, the streak and the week.

import { addDays, formatDate, weekdayOf } from "../boards/periods.js";
import { h, link, sprite } from "../dom.js";
import { count, number, ordinal } from "../words.js";
import { place, wins } from "./news.js";
import { stakesOf } from "./stakes.js";

/** @import { Contest, Day, Week } from "./day.js" */

const STEPS = {
  daily: {
    name: "The hole",
    icon: "flag",
    about: "Puzzle over it as often as you like.",
    yesterday: "Yesterday’s hole",
  },
  medal: {
    name: "The Medal",
    icon: "medal",
    about: "One attempt, against everyone.",
    yesterday: "Yesterday’s Medal",
  },
};
/** How hard the holes are dealt, and for how many days, from Monday on. */
const WEEK_SHAPE = [
  ["Easy", 2],
  ["Medium", 3],
  ["Hard", 2],
];
const MOST_WINS = 3;
const CONTESTS = /** @type {Contest[]} */ (Object.keys(STEPS));

/**
 * @param {Day} day
 * @param {string} [atTable] The mode that is on the table beside the card, which needs no link.
 */
export function dayCard(day, atTable) {
  const next = atTable ? null : CONTESTS.find((mode) => !day.resultOf(mode));
  const streak =
    day.streak > 0 && h("p.streak", sprite("flame"), `${number(day.streak)}-day streak`);
  return h(
    "section.panel.day",
    { "aria-label": "Your day" },
    h("header", h("h2", "Your day"), streak),
    wins(day)
      .slice(0, MOST_WINS)
      .map((text) => h("p.win", sprite("cup"), text)),
    h(
      "ol.steps",
      CONTESTS.map((mode) => step(day, mode, mode !== atTable && way(day, mode, mode === next))),
    ),
    stakesOf(day),
    weekStrip(day),
    yesterday(day),
  );
}

/** @type {(day: Day, mode: Contest, isNext: boolean) => HTMLElement} */
function way(day, mode, isNext) {
  const label = day.resultOf(mode) ? "Open" : "Play";
  const control = link(label, `#/play/${mode}`, isNext ? "primary" : "plain");
  control.ariaLabel = `${label}: ${STEPS[mode].name}`;
  return control;
}

/** @type {(day: Day, mode: Contest, control: HTMLElement | false) => HTMLElement} */
function step(day, mode, control) {
  const { name, icon, about } = STEPS[mode];
  const result = day.resultOf(mode);
  const week = day.weeks[mode];
  const standing = result?.voided ? "withdrawn" : result?.rank && place(result);
  return h(
    result ? "li.done" : "li",
    sprite(result ? "tick" : icon),
    h(
      "div",
      h("h3", name),
      h(
        "p",
        result ? [count(result.score, "stroke"), standing].filter(Boolean).join(" · ") : about,
      ),
      week && h("a", { href: `#/boards/${mode}?period=${week.period}` }, weekText(week)),
    ),
    control,
  );
}

/** @param {Week} week */
function weekText(week) {
  const before = week.previous_rank ?? 0;
  return before > week.rank
    ? `${place(week)} this week, up from ${ordinal(before)}`
    : `${place(week)} this week`;
}

/** @param {Day} day */
function weekStrip(day) {
  const monday = addDays(day.date, -weekdayOf(day.date));
  const dates = Array.from({ length: 7 }, (_, index) => addDays(monday, index));
  const marks = dates.map((date) => {
    const isToday = date === day.date;
    const played = isToday ? day.hasScore : day.on(date);
    const name = formatDate(date, { weekday: "long" });
    return h(
      played ? "li.played" : "li",
      { "aria-current": isToday && "date" },
      h("span", { "aria-hidden": "true" }, formatDate(date, { weekday: "narrow" })),
      h("span.unseen", played ? `${name}: played` : name),
    );
  });
  const shape = WEEK_SHAPE.map(([label, days]) => h("span", { vars: { days } }, label));
  return h(
    "div.week-strip",
    h("ol", { "aria-label": "This week" }, marks),
    h("p.week-shape", { "aria-hidden": "true" }, shape),
  );
}

/** @param {Day} day */
function yesterday(day) {
  const results = day.on(addDays(day.date, -1));
  const rows = CONTESTS.flatMap((mode) => {
    const result = results?.[mode];
    if (!result) return [];
    const outcome = result.final ? place(result) : `${place(result)} so far`;
    return h(
      "li",
      h("a", { href: `#/games/${result.game}` }, STEPS[mode].yesterday),
      h("span", result.voided ? "Withdrawn" : outcome),
    );
  });
  return rows.length > 0 && h("ul.yesterday", rows);
}
