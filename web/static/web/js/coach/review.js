// The solver's review of a finished game: where it got away, and the best line from any move.

/** @import { Line, Stepper } from "../replay/stepper.js" */

import { ApiError, explain, get } from "../api.js";
import { button, fill, h } from "../dom.js";
import { actions } from "../layout.js";
import { acceptsOf } from "../modes.js";
import { replay } from "../rules.js";
import { task } from "../task.js";
import { count } from "../words.js";
import { reviewChart } from "./review-chart.js";

const HINDSIGHT =
  "The solver sees the whole stock, and the player did not. " +
  "Best line, under the cards, shows what it would do from any move.";
const PERFECT = "Nobody could have done better: this line matches the solver’s score.";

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
  const forPoints = review.best_points !== undefined;
  const played = forPoints ? pointsLine(game, game.moves) : playedLine(game, review, seek);
  let beforeBest = played;

  /** @param {number} step */
  async function showBest(step) {
    const best = step ? await get(`/games/${game.id}/review?after=${step}`) : review;
    const moves = best.best_points_moves ?? best.best_moves;
    const title = h("span.badge", `Best line from ${step ? `move ${step + 1}` : "the deal"}`);
    const steps = Array.from({ length: moves.length + 1 }, (_, each) => Math.min(each, step));
    const scores = steps.map((each) => review.attainable[each]);
    const { chart } = forPoints
      ? pointsLine(game, moves, title)
      : { chart: reviewChart(title, scores, [], seek) };
    /** @param {number} index */
    const nameOfMove = (index) => `${index < step ? "Move" : "Best line, move"} ${index + 1}`;
    stepper.show({ moves, branch: step, chart, nameOfMove }, step);
  }

  function switchLine() {
    const { branch } = stepper.line;
    if (branch !== undefined) return stepper.show(beforeBest, Math.min(branch, stepper.step));
    // Once the hole is over there is nothing left to improve, so start again from the deal.
    return showBest(stepper.step < game.moves.length ? stepper.step : 0);
  }

  const bestSwitch = task("Best line", switchLine, "turf");
  stepper.controls.append(bestSwitch);
  stepper.onLoad = (line) => {
    bestSwitch.ariaPressed = String(line.branch !== undefined);
    if (line.branch === undefined) beforeBest = line;
  };
  stepper.offer(played);
  const lostAt = review.lost_at;
  const toChart = lostAt === null ? "Show the solver’s chart" : `Go to move ${lostAt + 1}`;
  fill(
    notes,
    h("p", h("b", forPoints ? pointsVerdict(game, review) : verdict(review))),
    h("p.quiet", HINDSIGHT),
    actions(
      !forPoints && button(toChart, () => stepper.show(played, lostAt ?? 0)),
      button("Watch the best line", () => showBest(0)),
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
  chart: reviewChart(
    "Best score still attainable",
    attainable,
    lostAt === null ? [] : [lostAt],
    seek,
  ),
  remarkOnMove(index) {
    const cost = attainable[index + 1] - attainable[index];
    if (index === lostAt) return "This gave up the clear.";
    return cost > 0 ? `With hindsight, this cost ${count(cost, "stroke")}.` : null;
  },
});

/**
 * A line whose chart is just its running score.
 * @param {Api.Game} game
 * @param {string} moves
 * @param {import("../dom.js").Child} title
 * @returns {Line}
 */
function pointsLine({ deal, rules }, moves, title = "As played") {
  const reading = h("b");
  /** @param {number} step */
  function point(step) {
    const { points, longestRun } = replay(deal, acceptsOf(rules), moves.slice(0, step));
    fill(reading, `${count(points, "point")}, best run ${longestRun}`);
  }
  return { moves, chart: { element: h("p.review-title", title, reading), point } };
}

/**
 * @param {Api.Game} game
 * @param {Api.Review} review
 */
function pointsVerdict({ deal, rules, result }, { best_points = 0, best_points_moves = "" }) {
  if (result?.points === best_points) return PERFECT;
  const { longestRun } = replay(deal, acceptsOf(rules), best_points_moves);
  return `The best possible was ${count(best_points, "point")}, with a run of ${longestRun}.`;
}

/** @param {Api.Review} review */
function verdict({ best_strokes: best, attainable, lost_at: lostAt }) {
  const dropped = attainable[attainable.length - 1] - best;
  const target = `The best possible was ${count(best, "stroke")}.`;
  if (dropped === 0) return PERFECT;
  if (lostAt !== null) return `The clear was on until move ${lostAt + 1}. ${target}`;
  if (best > 0) return `This deal could not be cleared, by anyone. ${target}`;
  return `A clear, ${count(dropped, "stroke")} short of perfect. ${target}`;
}
