// What the solver, which sees the whole stock, makes of a finished game.

/** @import { Line, Stepper } from "../replay/stepper.js" */

import { get } from "../api.js";
import { button, fill, h } from "../dom.js";
import { plural, t } from "../language.js";
import { actions } from "../layout.js";
import { acceptsOf } from "../modes.js";
import { replay } from "../rules.js";
import { PERFECT } from "../table/verdict.js";
import { task } from "../task.js";
import { cardMoved } from "./coaching.js";
import { reviewChart } from "./review-chart.js";

/** @param {number} strokes */
export const bestPossible = (strokes) =>
  plural("The best possible was {n} stroke.", "The best possible was {n} strokes.", strokes);

/**
 * A line whose chart is just its running score.
 * @param {Api.Game} game
 * @param {Stepper} stepper
 * @returns {Line}
 */
export function plainLine(game, stepper) {
  const { moves } = game;
  if (game.scoring === "points") return pointsLine(game, moves, t("As played"));
  const scores = stepsOf(moves).map((step) => positionAt(game, moves, step).strokes);
  return { moves, chart: reviewChart(t("As played"), scores, [], (step) => stepper.seek(step)) };
}

/**
 * Add the switch that shows what the solver would do from the move on show.
 * @param {Api.Game} game
 * @param {Stepper} stepper
 */
export function offerBestLine(game, stepper) {
  let beforeBest = stepper.line;

  /** @param {number} step */
  async function showBest(step) {
    const best = await get(`/games/${game.id}/review?after=${step}`);
    const moves = best.best_points_moves ?? best.best_moves;
    const title = h(
      "span.badge",
      step ? t("Best line from move {move}", { move: step + 1 }) : t("Best line from the deal"),
    );
    const scores = stepsOf(moves).map((each) => best.attainable[Math.min(each, step)]);
    const { chart } =
      game.scoring === "points"
        ? pointsLine(game, moves, title)
        : { chart: reviewChart(title, scores, [], (each) => stepper.seek(each)) };
    stepper.show({ moves, branch: step, chart }, step);
  }

  function switchLine() {
    const { branch } = stepper.line;
    if (branch !== undefined) return stepper.show(beforeBest, Math.min(branch, stepper.step));
    // Once the hole is over there is nothing left to improve, so start again from the deal.
    return showBest(stepper.step < game.moves.length ? stepper.step : 0);
  }

  const bestSwitch = task(t("Best line"), switchLine, "turf");
  bestSwitch.ariaPressed = "false";
  stepper.controls.append(bestSwitch);
  stepper.onLoad = (line) => {
    bestSwitch.ariaPressed = String(line.branch !== undefined);
    if (line.branch === undefined) beforeBest = line;
  };
}

/**
 * Put the solver's chart on the stepper, and return its words.
 * @param {Api.Game} game
 * @param {Api.Review} review
 * @param {Stepper} stepper
 */
export function solversStory(game, review, stepper) {
  if (game.scoring === "points") return h("h2", pointsVerdict(game, review));
  const line = hindsightLine(game, review, stepper);
  stepper.offer(line);
  const lostAt = review.lost_at;
  return [
    h("h2", verdict(game, review)),
    h("p", bestPossible(review.best_strokes)),
    lostAt !== null &&
      actions(
        button(t("Show move {move}", { move: lostAt + 1 }), () => stepper.show(line, lostAt)),
      ),
  ];
}

/** @type {(game: Api.Game, review: Api.Review, stepper: Stepper) => Line} */
function hindsightLine({ moves }, { attainable, lost_at: lostAt }, stepper) {
  const marked = lostAt === null ? [] : [lostAt];
  return {
    moves,
    chart: reviewChart(t("Best score still possible"), attainable, marked, (at) =>
      stepper.seek(at),
    ),
    remarkOnMove(index) {
      const cost = attainable[index + 1] - attainable[index];
      if (index === lostAt) return t("This gave up the clear.");
      return cost > 0 ? plural("This cost {n} stroke.", "This cost {n} strokes.", cost) : null;
    },
  };
}

/** @type {(game: Api.Game, moves: string, title: import("../dom.js").Child) => Line} */
function pointsLine(game, moves, title) {
  const reading = h("b");
  /** @param {number} step */
  function point(step) {
    const { points, longestRun } = positionAt(game, moves, step);
    fill(
      reading,
      plural("{n} point, best run {run}", "{n} points, best run {run}", points, {
        run: longestRun,
      }),
    );
  }
  return { moves, chart: { element: h("p.review-title", title, reading), point } };
}

/** @type {(game: Api.Game, review: Api.Review) => string} */
function pointsVerdict(game, { best_points: best = 0, best_points_moves: moves = "" }) {
  if (game.result?.points === best) return PERFECT;
  const { longestRun } = positionAt(game, moves, moves.length);
  return plural(
    "The best possible was {n} point, with a run of {run}.",
    "The best possible was {n} points, with a run of {run}.",
    best,
    { run: longestRun },
  );
}

/** @type {(game: Api.Game, review: Api.Review) => string} */
function verdict(game, { best_strokes: best, attainable, lost_at: lostAt }) {
  if (lostAt !== null) {
    const card = cardMoved(game, lostAt, game.moves[lostAt]);
    return card
      ? t("The clear was on until the {card} was played.", { card })
      : t("The clear was on until the stock was turned at move {move}.", { move: lostAt + 1 });
  }
  if (best > 0) return t("This deal could not be cleared, by anyone.");
  const short = attainable[attainable.length - 1] - best;
  return plural(
    "A clear, {n} stroke short of perfect.",
    "A clear, {n} strokes short of perfect.",
    short,
  );
}

/** @param {string} moves */
const stepsOf = (moves) => Array.from({ length: moves.length + 1 }, (_, step) => step);

/** @type {(game: Api.Game, moves: string, step: number) => import("../rules.js").Position} */
const positionAt = ({ deal, rules }, moves, step) =>
  replay(deal, acceptsOf(rules), moves.slice(0, step));
