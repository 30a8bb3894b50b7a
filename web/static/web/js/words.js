// Cards, scores and times, as they are written and spoken.

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} rank */
export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string} suit */
export const suitName = (suit) => SUIT_NAMES[suit];

/** @param {string} card */
export const cardName = ([rank, suit]) => `${rankName(rank)} of ${suitName(suit)}`;

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** @param {number} value */
export const number = (value) => NUMBERS.format(value).replace("-", "−");

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${number(n)} ${noun}${Math.abs(n) === 1 ? "" : "s"}`;

/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} n */
export const ordinal = (n) =>
  number(n) + ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(n)];

/** @param {number} difference */
export function againstPar(difference) {
  if (difference === 0) return "level par";
  return `${Math.abs(difference)} ${difference < 0 ? "under" : "over"}`;
}

/**
 * The King rule, read off a rule set's table.
 * @param {Api.RuleSet["accepts"]} accepts
 */
export function kingRule(accepts) {
  if (!accepts.K) return "Nothing plays on a King";
  const names = [...accepts.K].map(rankName).sort().reverse();
  return `${names.join(" or ")} plays on a King`;
}

/** @param {number} seconds */
export function clock(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  if (!parts[0]) parts.shift();
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/**
 * A hole's date, which belongs to the server's calendar and must not shift with the device's.
 * @param {string} date
 */
export const dayName = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });

/** @param {string | number} time */
export const moment = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
