// The coach's view of a finished game: what each decision cost, judged by the cards in sight.

/** @import { Line, Stepper } from "../replay/stepper.js" */

import {
  columnHeading,
  figureCell,
  nameHeading,
  rowHeading,
  scrollable,
} from "../common/sheets.js";
import { button, h, link } from "../dom.js";
import { inContext, plural, sentences, t } from "../language.js";
import { actions } from "../layout.js";
import { session } from "../session.js";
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
    const show = button(t("Show"), () => stepper.show(line, decision.index));
    show.ariaLabel = t("Show move {move}", { move: decision.index + 1 });
    const cost = h(
      "span.quiet",
      plural("It gave away {n} stroke.", "It gave away {n} strokes.", toTenths(decision.cost)),
    );
    return h("li", h("div", betterChoice(game, decision), cost), show);
  }

  return [
    h("h2", verdictOf(analysis, isOwn)),
    costliest.length
      ? h("ul.rows", costliest.map(row))
      : h("p", t("No other move would have been better, on the cards in sight.")),
    isOwn &&
      hasPuzzle(analysis) &&
      actions(link(t("Try a mistake as a puzzle"), `#/range?game=${game.id}`)),
    h(
      "details",
      h("summary", t("Move by move")),
      h(
        "p.quiet",
        sentences(
          plural(
            "Without seeing the stock, the best play averages {n} stroke here.",
            "Without seeing the stock, the best play averages {n} strokes here.",
            toTenths(analysis.expected),
          ),
          best !== null && t("Seeing it, the solver scores {score}.", { score: best }),
        ),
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
    chart: reviewChart(t("Score to expect"), outlook.map(toTenths), marked, (at) =>
      stepper.seek(at),
    ),
    betterMove: (index) => byIndex.get(index)?.best_move,
    remarkOnMove(index) {
      const mistake = byIndex.get(index);
      return mistake
        ? t("It gave away {cost}. Better: {advice}", { cost: mistake.cost, advice: mistake.reason })
        : null;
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
    const heading = rowHeading(`${index + 1}: ${cardMoved(game, index, move) ?? t("the stock")}`);
    return h("tr", heading, cells, figureCell(toTenths(outlook[index + 1])));
  });
  const headings = [t("Given away"), t("Luck"), t("To expect")].map(columnHeading);
  return scrollable(
    t("Move by move"),
    h(
      "table.sheet",
      h("thead", h("tr", nameHeading(inContext("a move in a game", "Move")), headings)),
      h("tbody", rows),
    ),
  );
}

/** @param {Api.Decision[]} mistakes */
const costliestOf = (mistakes) => [...mistakes].sort((a, b) => b.cost - a.cost).slice(0, COSTLIEST);
