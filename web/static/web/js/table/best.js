// The solver's best score for finished holes, from their reviews. A hole that can still be undone
// has none: the server keeps its review sealed.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { number } from "../words.js";

const known = new Map();
// One review at a time, so that a scorecard does not put nine requests in the solver's queue.
let queue = Promise.resolve();

/** The fewest strokes possible on a finished game's deal, or null if the server cannot say now. */
export function bestStrokes({ id }) {
  if (!known.has(id)) {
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
  }
  return known.get(id);
}

/** The best total for these games, which appears when it is known and holds nothing else up. */
export function bestFigure(games, format = number) {
  const figure = h("span", "…");
  Promise.all(games.map(bestStrokes)).then((bests) => {
    fill(figure, bests.includes(null) ? "?" : format(bests.reduce((sum, each) => sum + each, 0)));
  });
  return figure;
}
