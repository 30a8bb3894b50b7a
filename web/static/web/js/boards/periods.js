// Days, ISO weeks and months, as the API labels them: 2027-01-05, 2027-W01 and 2027-01.
// They belong to the server's calendar, so the arithmetic is in UTC whatever the device's zone is.

import { LOCALE, t } from "../language.js";
import { dayName } from "../words.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {string} period */
export function kindOf(period) {
  if (/^\d{4}-\d\d-\d\d$/.test(period)) return "day";
  if (/^\d{4}-W\d\d$/.test(period)) return "week";
  return /^\d{4}-\d\d$/.test(period) ? "month" : null;
}

/** @type {(date: string, days: number) => string} */
export const addDays = (date, days) =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/**
 * From 0 for Monday to 6 for Sunday.
 * @param {string} date
 */
export const weekdayOf = (date) => (new Date(date).getUTCDay() + 6) % 7;

/**
 * A week belongs to the year that its Thursday is in.
 * @param {string} date
 */
function weekOf(date) {
  const thursday = addDays(date, 3 - weekdayOf(date));
  const year = thursday.slice(0, 4);
  const week = Math.floor((Date.parse(thursday) - Date.parse(`${year}-01-01`)) / DAY_MS / 7) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}

/** @param {string} date */
export const monthOf = (date) => date.slice(0, 7);

/**
 * Every date of a day, week or month, in order.
 * @param {string} period
 */
export function datesOf(period) {
  if (kindOf(period) === "day") return [period];
  if (kindOf(period) === "month") {
    const dates = Array.from({ length: 31 }, (_, i) => addDays(`${period}-01`, i));
    return dates.filter((date) => monthOf(date) === period);
  }
  // The 4th of January is always in week 1.
  const [year, week] = period.split("-W");
  const monday = addDays(`${year}-01-04`, 7 * (Number(week) - 1) - weekdayOf(`${year}-01-04`));
  return Array.from({ length: 7 }, (_, i) => addDays(monday, i));
}

/**
 * The period of the same kind just before (-1) or just after (1) this one.
 * @param {string} period
 * @param {-1 | 1} direction
 */
export function neighbourOf(period, direction) {
  const dates = datesOf(period);
  const date = addDays(dates[direction < 0 ? 0 : dates.length - 1], direction);
  if (kindOf(period) === "week") return weekOf(date);
  return kindOf(period) === "month" ? monthOf(date) : date;
}

/** @type {(date: string, parts: Intl.DateTimeFormatOptions) => string} */
export const formatDate = (date, parts) =>
  new Date(date).toLocaleDateString(LOCALE, { ...parts, timeZone: "UTC" });

/** @param {string} period */
export function periodName(period) {
  const kind = kindOf(period);
  if (kind === "day") return dayName(period);
  if (kind === "week") return t("Week of {day}", { day: dayName(datesOf(period)[0]) });
  return kind ? formatDate(`${period}-01`, { month: "long", year: "numeric" }) : t("All time");
}
