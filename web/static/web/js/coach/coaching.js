// A game's analysis: waiting for it, and saying it in a sentence.

import { get } from "../api.js";
import { count, number } from "../words.js";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 5000;

/**
 * Ask until the server has worked it out. If `signal` aborts, the promise never settles.
 * @param {string} gameId
 * @param {AbortSignal} [signal]
 * @returns {Promise<Api.Analysis>}
 */
export async function fetchAnalysis(gameId, signal) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.2, LONGEST_PAUSE_MS)) {
    const answer = await get(`/games/${gameId}/analysis`);
    if ("decisions" in answer) return answer;
    await new Promise((resolve) => setTimeout(() => signal?.aborted || resolve(null), pause));
  }
}

/** Whether a number of strokes would be written as 0. @param {number} strokes */
export const isNegligible = (strokes) => Math.abs(strokes) < 0.05;

/**
 * @param {Api.Analysis} analysis
 * @param {boolean} [isOwn] Whether it is the reader's game.
 */
export function verdictOf({ given_away: givenAway, luck }, isOwn = true) {
  const [they, them] = isOwn ? ["You", "you"] : ["They", "them"];
  const given = isNegligible(givenAway) ? "nothing" : count(toTenths(givenAway), "stroke");
  const stock = isNegligible(luck)
    ? "made no difference"
    : `${luck > 0 ? "cost" : "saved"} ${them} ${number(Math.abs(luck))}`;
  return `${they} gave away ${given}, and the stock ${stock}.`;
}

/** So that 1.04 is "1 stroke" and not "1 strokes". @param {number} strokes */
export const toTenths = (strokes) => Math.round(10 * strokes) / 10 || 0;
