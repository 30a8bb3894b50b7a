// Cards, scores and times, as they are written and spoken.

import { inContext, LOCALE, listOf, plural, t } from "./language.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { A: t("Ace"), T: "10", J: t("Jack"), Q: t("Queen"), K: t("King") };
/** @type {Record<string, (rank: string) => string>} */
const CARD_NAMES = {
  C: (rank) => t("{rank} of clubs", { rank }),
  D: (rank) => t("{rank} of diamonds", { rank }),
  H: (rank) => t("{rank} of hearts", { rank }),
  S: (rank) => t("{rank} of spades", { rank }),
};
/** @type {Record<string, string>} */
const SUIT_CLASSES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} rank */
export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/**
 * A suit's name in the stylesheets and the sprite sheet.
 * @param {string} suit
 */
export const suitName = (suit) => SUIT_CLASSES[suit];

/** @param {string} card */
export const cardName = ([rank, suit]) => CARD_NAMES[suit](rankName(rank));

/** A number with its noun, to stand alone as a label. A sentence takes a `plural` of its own. */
export const counted = {
  cards: (/** @type {number} */ n) => plural("{n} card", "{n} cards", n),
  holes: (/** @type {number} */ n) => plural("{n} hole", "{n} holes", n),
  players: (/** @type {number} */ n) => plural("{n} player", "{n} players", n),
  points: (/** @type {number} */ n) => plural("{n} point", "{n} points", n),
  strokes: (/** @type {number} */ n) => plural("{n} stroke", "{n} strokes", n),
};

const ORDINALS = new Intl.PluralRules(LOCALE, { type: "ordinal" });

/** @param {number} n */
export function ordinal(n) {
  const category = ORDINALS.select(n);
  // Translators: a place in a ranking. Its context names one of CLDR's ordinal categories.
  if (category === "one") return inContext("ordinal: one", "{n}st", { n });
  if (category === "two") return inContext("ordinal: two", "{n}nd", { n });
  if (category === "few") return inContext("ordinal: few", "{n}rd", { n });
  if (category === "many") return inContext("ordinal: many", "{n}th", { n });
  return inContext("ordinal: other", "{n}th", { n });
}

/** @param {number} difference */
export function againstPar(difference) {
  if (difference === 0) return t("level par");
  const n = Math.abs(difference);
  // Translators: strokes under or over par.
  return difference < 0 ? t("{n} under", { n }) : t("{n} over", { n });
}

/**
 * The King rule, read off a rule set's table.
 * @param {Api.RuleSet["accepts"]} accepts
 */
export function kingRule(accepts) {
  if (!accepts.K) return t("Nothing plays on a King");
  const names = [...accepts.K].sort().reverse().map(rankName);
  return t("{ranks} plays on a King", { ranks: listOf(names, "disjunction") });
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
  new Date(`${date}T12:00`).toLocaleDateString(LOCALE, { dateStyle: "medium" });

/** @param {string | number} time */
export const moment = (time) =>
  new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
