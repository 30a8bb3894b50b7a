// The server's modes and rule sets, from GET /modes, and what we call them.

import { get } from "./api.js";
import { read, write } from "./storage.js";

const RULE_NAMES = {
  standard: "Standard",
  queen_on_king: "Queen on King",
  around_the_corner: "Around the corner",
};
const MODE_NAMES = { daily: "Daily hole", medal: "The Medal" };

let catalogue = null;

export async function loadModes() {
  if (catalogue) return;
  try {
    catalogue = await get("/modes");
    write("modes", catalogue);
  } catch (error) {
    catalogue = read("modes");
    if (!catalogue) throw error;
  }
}

/** Whether the server can mail a link that resets a password. */
export const hasRecovery = () => catalogue.recovery;

export const allModes = () => catalogue.modes;

export const modeOf = (name) => catalogue.modes.find(({ mode }) => mode === name);

export const ruleSets = () => Object.keys(catalogue.rules);

/** For each waste rank, the ranks that play on it. */
export const acceptsOf = (rules) => catalogue.rules[rules].accepts;

export const isShared = (mode) => mode === "daily" || mode === "medal";

export const isRanked = (mode) => mode !== "practice";

export const isRound = (mode) => modeOf(mode).holes > 1;

export const inPoints = (mode) => modeOf(mode).scoring === "points";

export const holePar = (mode) => modeOf(mode).par / modeOf(mode).holes;

const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const rulesName = (rules) => RULE_NAMES[rules] ?? titled(rules);

export function modeName(mode) {
  if (isRound(mode)) return `Round: ${rulesName(modeOf(mode).rules)}`;
  return MODE_NAMES[mode] ?? titled(mode);
}
