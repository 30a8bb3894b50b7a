// The solver's best scores for finished holes, from their reviews. A hole that can still be undone
// has none: the server keeps its review sealed.

import { getIfPossible } from "../api.js";
import { fill, h, isPresent } from "../dom.js";
import { number } from "../words.js";

/** @type {Map<string, Promise<Api.Review | null>>} */
const reviews = new Map();
/** @type {Promise<unknown>} One at a time, so that a scorecard does not fill the solver's queue. */
let queue = Promise.resolve();

/**
 * A finished game's review, or null if the server cannot give it now.
 * @param {string} gameId
 */
export function reviewOf(gameId) {
  const asked = reviews.get(gameId);
  if (asked) return asked;
  const answer = queue.then(async () => {
    const review = await getIfPossible(`/games/${gameId}/review`);
    if (!review) reviews.delete(gameId);
    return review;
  });
  reviews.set(gameId, answer);
  queue = answer;
  return answer;
}

/**
 * The best total for these games, which appears when it is known and holds nothing else up.
 * @param {{id: string}[]} games
 * @param {"best_strokes" | "best_points"} [measure]
 */
export function bestFigure(games, measure = "best_strokes") {
  const figure = h("span", "…");
  Promise.all(games.map(({ id }) => reviewOf(id))).then((answers) => {
    const bests = answers.map((review) => review?.[measure]);
    const total = bests.filter(isPresent).reduce((sum, each) => sum + each, 0);
    fill(figure, bests.every(isPresent) ? number(total) : "?");
  });
  return figure;
}
