// The coach's view of a finished game: what each decision cost, judged by the cards in sight.

/** @import { Line, Stepper } from "../replay/stepper.js" */

import { button, h, link } from "../dom.js";
import { actions } from "../layout.js";
import { session } from "../session.js";
import {
  columnHeading,
  figureCell,
  nameHeading,
  rowHeading,
  scrollable,
} from "../shared/sheets.js";
import { count, number } from "../words.js";
import {
  betterChoice,
  cardMoved,
  hasPuzzle,
  isNegligible,
  toTenths,
  verdictOf,
} from "./coaching.js";
import { reviewChart } from "./review-chart.js";

const COSTLIEST = 3;

/**
 * Put the coach's chart on the stepper, and return its words.
 * @param {Api.Game} game
 * @param {Api.Analysis} analysis
 * @param {number | null} best The best possible score, if it is known.
 * @param {Stepper} stepper
 */
export function coachsStory(game, analysis, best, stepper) {
  const mistakes = analysis.decisions.filter(({ cost }) => !isNegligible(cost));
  const line = gradedLine(game, analysis, mistakes, stepper);
  const costliest = costliestOf(mistakes);
  const isOwn = game.player.id === session?.player.id;
  stepper.offer(line);

  /** @param {Api.Decision} decision */
  function row(decision) {
    const show = button("Show", () => stepper.show(line, decision.index));
    show.ariaLabel = `Show move ${decision.index + 1}`;
    const cost = h("span.quiet", `It gave away ${strokes(decision.cost)}.`);
    return h("li", h("div", betterChoice(game, decision), cost), show);
  }

  return [
    h("h2", verdictOf(analysis, isOwn)),
    costliest.length
      ? h("ul.rows", costliest.map(row))
      : h("p", "No other move would have been better, on the cards in sight."),
    isOwn &&
      hasPuzzle(analysis) &&
      actions(link("Try a mistake as a puzzle", `#/range?game=${game.id}`)),
    h(
      "details",
      h("summary", "Move by move"),
      h(
        "p.quiet",
        `Without seeing the stock, the best play averages ${strokes(analysis.expected)} here. `,
        best !== null && `Seeing it, the solver scores ${number(best)}.`,
      ),
      swingsTable(game, analysis),
    ),
  ];
}

/**
 * @param {Api.Game} game
 * @param {Api.Analysis} analysis
 * @param {Api.Decision[]} mistakes
 * @param {Stepper} stepper
 * @returns {Line}
 */
function gradedLine({ moves }, { outlook }, mistakes, stepper) {
  const byIndex = new Map(mistakes.map((decision) => [decision.index, decision]));
  const marked = costliestOf(mistakes).map(({ index }) => index);
  return {
    moves,
    chart: reviewChart("Score to expect", outlook.map(toTenths), marked, (at) => stepper.seek(at)),
    betterMove: (index) => byIndex.get(index)?.best_move,
    remarkOnMove(index) {
      const mistake = byIndex.get(index);
      return mistake ? `It gave away ${number(mistake.cost)}. Better: ${mistake.reason}` : null;
    },
  };
}

/**
 * The chart in words: each move that changed the score to expect, and why.
 * @param {Api.Game} game
 * @param {Api.Analysis} analysis
 */
function swingsTable(game, { decisions, outlook }) {
  const costs = new Map(decisions.map(({ index, cost }) => [index, cost]));
  const rows = [...game.moves].flatMap((move, index) => {
    const cost = costs.get(index) ?? 0;
    const luck = outlook[index + 1] - outlook[index] - cost;
    if (isNegligible(cost) && isNegligible(luck)) return [];
    const cells = [cost, luck].map((each) => figureCell(isNegligible(each) ? null : each));
    const heading = rowHeading(`${index + 1}: ${cardMoved(game, index, move) ?? "the stock"}`);
    return h("tr", heading, cells, figureCell(toTenths(outlook[index + 1])));
  });
  const headings = ["Given away", "Luck", "To expect"].map(columnHeading);
  return scrollable(
    "Move by move",
    h("table.sheet", h("thead", h("tr", nameHeading("Move"), headings)), h("tbody", rows)),
  );
}

/** @param {Api.Decision[]} mistakes */
const costliestOf = (mistakes) => [...mistakes].sort((a, b) => b.cost - a.cost).slice(0, COSTLIEST);

/** @param {number} value */
const strokes = (value) => count(toTenths(value), "stroke");
