// The solver's best score for finished holes, from their reviews. A hole that can still be undone
// has none: the server keeps its review sealed.

import { get } from "../api.js";
import { fill, h, isPresent } from "../dom.js";
import { number } from "../words.js";

/** @type {Map<string, Promise<number | null>>} */
const known = new Map();
// One review at a time, so that a scorecard does not put nine requests in the solver's queue.
/** @type {Promise<number | null>} */
let queue = Promise.resolve(null);

/**
 * The fewest strokes possible on a finished game's deal, or null if the server cannot say now.
 * @param {{id: string}} game
 */
export function bestStrokes({ id }) {
  const asked = known.get(id);
  if (asked) return asked;
  queue = queue
    .then(() => get(`/games/${id}/review`))
    .then(
      (review) => review.best_strokes,
      () => {
        known.delete(id);
        return null;
      },
    );
  known.set(id, queue);
  return queue;
}

/**
 * The best total for these games, which appears when it is known and holds nothing else up.
 * @param {{id: string}[]} games
 */
export function bestFigure(games, format = number) {
  const figure = h("span", "…");
  Promise.all(games.map(bestStrokes)).then((bests) => {
    const total = bests.filter(isPresent).reduce((sum, each) => sum + each, 0);
    fill(figure, bests.includes(null) ? "?" : format(total));
  });
  return figure;
}
