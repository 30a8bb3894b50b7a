// The day on one card: the hole, then the Medal, the streak and the week.

import { addDays, formatDate, weekdayOf } from "../boards/periods.js";
import { h, link, sprite } from "../dom.js";
import { inContext, plural, t } from "../language.js";
import { counted, ordinal } from "../words.js";
import { place, wins } from "./news.js";
import { stakesOf } from "./stakes.js";

/** @import { Contest, Day, Week } from "./day.js" */

const STEPS = {
  daily: {
    name: t("The hole"),
    icon: "flag",
    about: t("Puzzle over it as often as you like."),
    yesterday: t("Yesterday’s hole"),
  },
  medal: {
    name: t("The Medal"),
    icon: "medal",
    about: t("One attempt, against everyone."),
    yesterday: t("Yesterday’s Medal"),
  },
};
/** How hard the holes are dealt, and for how many days, from Monday on. */
const WEEK_SHAPE = [
  [inContext("how hard a deal is", "Easy"), 2],
  [inContext("how hard a deal is", "Medium"), 3],
  [inContext("how hard a deal is", "Hard"), 2],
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
    day.streak > 0 &&
    h("p.streak", sprite("flame"), plural("{n}-day streak", "{n}-day streak", day.streak));
  return h(
    "section.panel.day",
    { "aria-label": t("Your day") },
    h("header", h("h2", t("Your day")), streak),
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
  const label = day.resultOf(mode) ? inContext("go to a page", "Open") : t("Play");
  const control = link(label, `#/play/${mode}`, isNext ? "primary" : "plain");
  control.ariaLabel = `${label}: ${STEPS[mode].name}`;
  return control;
}

/** @type {(day: Day, mode: Contest, control: HTMLElement | false) => HTMLElement} */
function step(day, mode, control) {
  const { name, icon, about } = STEPS[mode];
  const result = day.resultOf(mode);
  const week = day.weeks[mode];
  const standing = result?.voided ? t("withdrawn") : result?.rank && place(result);
  return h(
    result ? "li.done" : "li",
    sprite(result ? "tick" : icon),
    h(
      "div",
      h("h3", name),
      h(
        "p",
        result ? [counted.strokes(result.score), standing].filter(Boolean).join(" · ") : about,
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
    ? t("{place} this week, up from {before}", { place: place(week), before: ordinal(before) })
    : t("{place} this week", { place: place(week) });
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
      h("span.unseen", played ? t("{weekday}: played", { weekday: name }) : name),
    );
  });
  const shape = WEEK_SHAPE.map(([label, days]) => h("span", { vars: { days } }, label));
  return h(
    "div.week-strip",
    h("ol", { "aria-label": t("This week") }, marks),
    h("p.week-shape", { "aria-hidden": "true" }, shape),
  );
}

/** @param {Day} day */
function yesterday(day) {
  const results = day.on(addDays(day.date, -1));
  const rows = CONTESTS.flatMap((mode) => {
    const result = results?.[mode];
    if (!result) return [];
    const outcome = result.final ? place(result) : t("{place} so far", { place: place(result) });
    return h(
      "li",
      h("a", { href: `#/games/${result.game}` }, STEPS[mode].yesterday),
      h("span", result.voided ? t("Withdrawn") : outcome),
    );
  });
  return rows.length > 0 && h("ul.yesterday", rows);
}
