// The server's modes and rule sets, from GET /modes, and what we call them.

import { ApiError, get, unlessSlow } from "./api.js";
import { inContext, t } from "./language.js";
import { read, write } from "./storage.js";

/** @type {Record<string, string>} */
const RULE_NAMES = {
  standard: t("Standard"),
  queen_on_king: t("Queen on King"),
  around_the_corner: t("Around the corner"),
};
/** @type {Record<string, string>} */
const MODE_NAMES = {
  daily: t("Daily hole"),
  medal: t("The Medal"),
  easy: t("Easy"),
  hard: t("Hard"),
  practice: t("Practice"),
  match: inContext("a way to play", "Match"),
};

/** @type {Api.Catalogue} The router loads it before it draws any page. */
let catalogue;
let wasAskedFor = false;

/** Have a catalogue. Within a release only its settings change, so a stored one will do. */
export async function loadModes() {
  // This module's address holds the release's version.
  if (read("catalogue-of") === import.meta.url) catalogue ??= read("catalogue");
  if (!catalogue) await refreshModes();
}

/** Have the server's own catalogue, or the stored one if there is no connection. */
export async function refreshModes() {
  if (wasAskedFor) return;
  const asking = get("/modes").then((answer) => {
    write("catalogue", answer);
    write("catalogue-of", import.meta.url);
    return answer;
  });
  try {
    catalogue = await unlessSlow(asking, read("catalogue"));
  } catch (error) {
    catalogue = read("catalogue");
    if (!catalogue) throw error;
  }
  wasAskedFor = true;
}

/** Whether the server can mail a link that resets a password. */
export const hasRecovery = () => catalogue.recovery;

/** What a live match can be set up with. */
export const matchOptions = () => catalogue.matches;

/** The ways to play by oneself. */
export const allModes = () => catalogue.modes.filter(({ live }) => !live);

/** @param {string} name */
export const isMode = (name) => allModes().some(({ mode }) => mode === name);

/** @param {string} name */
export function modeOf(name) {
  const found = catalogue.modes.find(({ mode }) => mode === name);
  if (!found) throw new ApiError(404, { detail: t("There is no such way to play.") });
  return found;
}

export const ruleSets = () => Object.keys(catalogue.rules);

/**
 * For each waste rank, the ranks that play on it.
 * @param {string} rules
 */
export const acceptsOf = (rules) => catalogue.rules[rules].accepts;

/** @param {string} mode */
export const isShared = (mode) => modeOf(mode).shared;

/** @param {string} mode */
export const isSealed = (mode) => modeOf(mode).sealed;

/**
 * Where the API keeps a shared mode's holes.
 * @param {string} mode
 */
export function holesPath(mode) {
  if (!isShared(mode))
    throw new ApiError(404, { detail: t("That way to play has no daily hole.") });
  return /** @type {"/daily" | "/medal"} */ (`/${mode}`);
}

/** @param {string} mode */
export const isRanked = (mode) => modeOf(mode).ranked;

/** @param {string} mode */
export const isRound = (mode) => modeOf(mode).holes > 1;

/** @param {string} mode */
export const isMatch = (mode) => mode === catalogue.matches.mode;

/** @param {string} mode */
export const inPoints = (mode) =>
  (isMatch(mode) ? matchOptions() : modeOf(mode)).scoring === "points";

/** @param {string} mode */
export const holePar = (mode) => (modeOf(mode).par ?? 0) / modeOf(mode).holes;

/** @param {string} name */
const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** @param {string} rules */
export const rulesName = (rules) => RULE_NAMES[rules] ?? titled(rules);

/** @param {string} mode */
export function modeName(mode) {
  if (isRound(mode)) return t("Round: {rules}", { rules: rulesName(modeOf(mode).rules) });
  return MODE_NAMES[mode] ?? titled(mode);
}
