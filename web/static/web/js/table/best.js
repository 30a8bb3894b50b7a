// What the solver and the coach make of finished holes. A hole that can still be undone has no
// review: the server keeps it sealed.

import { getIfPossible } from "../api.js";
import { fill, h, isPresent } from "../dom.js";
import { number, plural } from "../language.js";
import { beatsRecord, clearPraise, PERFECT, playsForPoints } from "./verdict.js";

/** @import { Seat } from "./seat.js" */

/** An analysis costs the server a second, which is wasted on a player who goes straight on. */
const LINGER_MS = 1000;
/** The result waits this long for a lesson, and then keeps its praise. The game's page waits on. */
const PATIENCE_MS = 3500;

/** @type {Set<string>} The games in which the coach has found a mistake to practise. */
export const gamesWithPuzzles = new Set();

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
 */
export function bestFigure(games) {
  const figure = h("span", "…");
  Promise.all(games.map(({ id }) => reviewOf(id))).then((answers) => {
    const bests = answers.map((review) => review?.best_strokes);
    const total = bests.filter(isPresent).reduce((sum, each) => sum + each, 0);
    fill(figure, bests.every(isPresent) ? number(total) : "?");
  });
  return figure;
}

/**
 * Something better to say of a scored hole than its first praise, if the server has it.
 * @param {Seat} seat
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>}
 */
export async function secondThought(seat, signal) {
  const { hole, day, round, origin } = seat;
  if (round || origin?.challenge || beatsRecord(seat)) return null;
  const { cleared, strokes, points } = hole.position;
  const review = day ? null : await reviewOf(hole.game.id);
  if (playsForPoints(seat)) {
    if (review?.best_points === undefined) return null;
    const best = review.best_points;
    return points === best
      ? PERFECT
      : plural(
          "The most that this deal allowed was {n} point.",
          "The most that this deal allowed was {n} points.",
          best,
        );
  }
  if (review && (cleared || strokes === review.best_strokes)) {
    return clearPraise(strokes, review.best_strokes);
  }
  return cleared ? null : coachsLesson(seat, signal).catch(() => null);
}

/** @type {(seat: Seat, signal: AbortSignal) => Promise<string | null>} */
async function coachsLesson({ hole }, signal) {
  await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
  const { game } = hole;
  if (signal.aborted || hole.knowsStock) return null;
  const { fetchAnalysis, hasPuzzle, lessonOf } = await import("../coach/coaching.js");
  const analysis = await fetchAnalysis(game.id, signal, [PATIENCE_MS].values());
  if (analysis && hasPuzzle(analysis)) gamesWithPuzzles.add(game.id);
  return analysis && lessonOf(game, analysis);
}
