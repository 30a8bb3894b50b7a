// The solver's review of a finished game: where it got away, and the best line from any move.

/** @import { Line, Stepper } from "./stepper.js" */

import { ApiError, explain, get } from "../api.js";
import { button, fill, h } from "../dom.js";
import { actions } from "../layout.js";
import { task } from "../task.js";
import { count } from "../words.js";
import { reviewChart } from "./review-chart.js";

const CONSOLATION =
  "The solver sees the whole stock, and the player did not. A move that cost strokes here may " +
  "well have been the right choice on the cards in sight.";

/**
 * Put the review's chart and its Best line switch on the stepper, and its words in `notes`.
 * @param {Api.Game} game
 * @param {Stepper} stepper
 * @param {HTMLElement} notes
 */
export async function showReview(game, stepper, notes) {
  try {
    drawReview(game, await get(`/games/${game.id}/review`), stepper, notes);
  } catch (error) {
    const retry = task("Try again", () => showReview(game, stepper, notes));
    const temporary = error instanceof ApiError && error.temporary;
    fill(notes, h("p", `No review just now. ${explain(error)}`), temporary && retry);
  }
}

/**
 * @param {Api.Game} game
 * @param {Api.Review} review
 * @param {Stepper} stepper
 * @param {HTMLElement} notes
 */
function drawReview(game, review, stepper, notes) {
  /** @param {number} step */
  const seek = (step) => stepper.seek(step);
  const played = playedLine(game, review, seek);
  /** @type {number | null} The step at which the best line on show leaves the one played. */
  let branch = null;

  /** @param {number} step */
  function showPlayed(step) {
    branch = null;
    bestSwitch.ariaPressed = "false";
    stepper.load(played, step);
  }

  /** @param {number} step */
  async function showBest(step) {
    const { best_moves } = step ? await get(`/games/${game.id}/review?after=${step}`) : review;
    branch = step;
    bestSwitch.ariaPressed = "true";
    stepper.load(bestLine(best_moves, step, review, seek), step);
  }

  function switchLine() {
    if (branch !== null) return showPlayed(Math.min(branch, stepper.step));
    return showBest(0);
  }

  /** @type {(label: string, show: () => unknown) => HTMLElement} */
  const shortcut = (label, show) =>
    button(label, () => {
      show();
      stepper.element.scrollIntoView({ block: "nearest" });
    });

  const bestSwitch = task("Best line", switchLine, "turf");
  stepper.controls.append(bestSwitch);
  showPlayed(stepper.step);
  const lostAt = review.lost_at;
  fill(
    notes,
    h("p", h("b", verdict(review))),
    h("p.quiet", CONSOLATION),
    actions(
      lostAt !== null && shortcut(`Go to move ${lostAt + 1}`, () => showPlayed(lostAt)),
      shortcut("Watch the best line", () => showBest(0)),
    ),
  );
}

/**
 * @param {Api.Game} game
 * @param {Api.Review} review
 * @param {(step: number) => void} seek
 * @returns {Line}
 */
const playedLine = ({ moves }, { attainable, lost_at: lostAt }, seek) => ({
  moves,
  chart: reviewChart("Best score still attainable", attainable, lostAt, seek),
  remarkOnMove(index) {
    const cost = attainable[index + 1] - attainable[index];
    if (index === lostAt) return "This gave up the clear.";
    return cost > 0 ? `This cost ${count(cost, "stroke")}.` : null;
  },
});

/**
 * @param {string} moves The first `branch` are the player's, and the rest the solver's.
 * @param {number} branch
 * @param {Api.Review} review
 * @param {(step: number) => void} seek
 * @returns {Line}
 */
function bestLine(moves, branch, { attainable }, seek) {
  const steps = { length: moves.length + 1 };
  const scores = Array.from(steps, (_, step) => attainable[Math.min(step, branch)]);
  const title = h("span.badge", `Best line from ${branch ? `move ${branch + 1}` : "the deal"}`);
  return {
    moves,
    chart: reviewChart(title, scores, null, seek),
    nameOfMove: (index) => `${index < branch ? "Move" : "Best line, move"} ${index + 1}`,
  };
}

/** @param {Api.Review} review */
function verdict({ best_strokes: best, attainable, lost_at: lostAt }) {
  const dropped = attainable[attainable.length - 1] - best;
  const target = `The best possible was ${count(best, "stroke")}.`;
  if (dropped === 0) return "Nobody could have done better: this line matches the solver’s score.";
  if (lostAt !== null) return `The clear was on until move ${lostAt + 1}, marked ×. ${target}`;
  if (best > 0) return `This deal could not be cleared, by anyone. ${target}`;
  return `A clear, ${count(dropped, "stroke")} short of perfect. ${target}`;
}
