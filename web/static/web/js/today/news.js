// What a player who has come back should hear first.

import { addDays } from "../boards/periods.js";
import { t } from "../language.js";
import { ownKey } from "../session.js";
import { read, write } from "../storage.js";
import { ordinal } from "../words.js";

/** @import { Day } from "./day.js" */

/** @type {Record<string, {week: string, month: string}>} */
const CHAMPION = {
  daily: {
    week: t("You won the week on the daily hole!"),
    month: t("You won the month on the daily hole!"),
  },
  medal: {
    week: t("You are the week’s Medal champion!"),
    month: t("You are the month’s Medal champion!"),
  },
};

/** @type {Record<string, string>} */
const BADGE = {
  bronze: t("Ten days played: you have this month’s bronze badge!"),
  silver: t("Twenty days played: you have this month’s silver badge!"),
  gold: t("Every day played: you have this month’s gold badge!"),
};

/** @param {{rank?: number | null, players?: number}} standing */
export const place = ({ rank, players }) =>
  t("{place} of {players}", { place: ordinal(rank ?? 0), players: players ?? 0 });

/** @param {Api.DayResult | null | undefined} result */
const isWin = (result) => result?.final && result.rank === 1 && result.players > 1;

/**
 * A sentence for each thing that the player has won since they last played, the greatest first.
 * @param {Day} day
 */
export function wins(day) {
  const yesterday = day.on(addDays(day.date, -1));
  return [
    ...newTitles(day).map(
      ({ mode, period }) => CHAMPION[mode][period.includes("W") ? "week" : "month"],
    ),
    ...(isWin(yesterday?.medal) ? [t("You won yesterday’s Medal!")] : []),
    ...(isWin(yesterday?.daily) ? [t("You came top yesterday!")] : []),
    ...(day.profile?.badges ?? []).flatMap(({ level, earned_on }) =>
      earned_on === day.date ? BADGE[level] : [],
    ),
  ];
}

/**
 * A title is news for the whole of the first day on which it can be told.
 * @param {Day} day
 */
function newTitles({ date, days, profile }) {
  const lastPlayed = days.find((each) => each.date < date)?.date;
  if (!lastPlayed || !profile) return [];
  // A season is not final until its last hole is, which is a little way into the next day.
  const recent = profile.honours.filter(({ last_day }) => last_day >= addDays(lastPlayed, -1));
  const key = ownKey("titles-told");
  const earlier = read(key) ?? {};
  const names = recent.map(({ mode, period }) => `${mode} ${period}`);
  const told = Object.fromEntries(names.map((name) => [name, earlier[name] ?? date]));
  write(key, told);
  return recent.filter((_, index) => told[names[index]] === date);
}

/**
 * How yesterday ended, for a player who won nothing.
 * @param {Day} day
 */
export function greeting(day) {
  const { medal, daily } = day.on(addDays(day.date, -1)) ?? {};
  if (medal?.final && medal.rank)
    return t("You came {place} in yesterday’s Medal.", { place: place(medal) });
  return daily?.final && daily.rank
    ? t("You came {place} yesterday.", { place: place(daily) })
    : null;
}
