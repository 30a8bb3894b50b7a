// The coach's view of a finished game: what each decision cost, judged by the cards in sight.

/** @import { Line, Stepper } from "../replay/stepper.js" */

import { explain, isTemporary } from "../api.js";
import { button, fill, h } from "../dom.js";
import { TURN } from "../rules.js";
import { session } from "../session.js";
import {
  columnHeading,
  figureCell,
  nameHeading,
  rowHeading,
  scrollable,
} from "../shared/sheets.js";
import { task } from "../task.js";
import { count, number } from "../words.js";
import { fetchAnalysis, isNegligible, toTenths, verdictOf } from "./coaching.js";
import { reviewChart } from "./review-chart.js";

const COSTLIEST = 3;

/**
 * The panel's contents, which fill in when the analysis is ready.
 * @param {Api.Game} game
 * @param {Stepper} stepper
 * @param {AbortSignal} signal
 */
export function coachNotes(game, stepper, signal) {
  const notes = h("div.results.coach");

  async function load() {
    fill(notes, h("p.quiet", { role: "status" }, "Grading each decision…"));
    try {
      drawAnalysis(game, await fetchAnalysis(game.id, signal), stepper, notes);
    } catch (error) {
      const retry = isTemporary(error) && task("Ask again", load);
      fill(notes, h("p", `No analysis just now. ${explain(error)}`), retry);
    }
  }

  load();
  return notes;
}

/**
 * @param {Api.Game} game
 * @param {Api.Analysis} analysis
 * @param {Stepper} stepper
 * @param {HTMLElement} notes
 */
function drawAnalysis(game, analysis, stepper, notes) {
  const mistakes = analysis.decisions.filter(({ cost }) => !isNegligible(cost));
  const line = gradedLine(game, analysis, mistakes, stepper);
  const costliest = costliestOf(mistakes);
  stepper.offer(line);

  /** @param {Api.Decision} decision */
  const row = ({ index, move, best_move: better, cost }) =>
    h(
      "li",
      h(
        "div",
        h("b", `Move ${index + 1} gave away ${number(cost)}`),
        h("span.quiet", `${capitalised(nameOf(better))} was better than ${nameOf(move)}.`),
      ),
      showButton(index),
    );

  /** @param {number} index */
  function showButton(index) {
    const element = button("Show", () => stepper.show(line, index));
    element.ariaLabel = `Show move ${index + 1}`;
    return element;
  }

  fill(
    notes,
    h("p", { role: "status" }, h("b", verdictOf(analysis, game.player.id === session?.player.id))),
    h(
      "p.quiet",
      `Without seeing the stock, the best play averages ${strokes(analysis.expected)} here.`,
    ),
    costliest.length
      ? h("ul.rows", costliest.map(row))
      : h("p", "No other move would have been better, on the cards in sight."),
    h("details", h("summary", "Move by move"), swingsTable(game.moves, analysis)),
  );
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
 * @param {string} moves
 * @param {Api.Analysis} analysis
 */
function swingsTable(moves, { decisions, outlook }) {
  const costs = new Map(decisions.map(({ index, cost }) => [index, cost]));
  const rows = [...moves].flatMap((move, index) => {
    const cost = costs.get(index) ?? 0;
    const luck = outlook[index + 1] - outlook[index] - cost;
    if (isNegligible(cost) && isNegligible(luck)) return [];
    const cells = [cost, luck].map((each) => figureCell(isNegligible(each) ? null : each));
    const heading = rowHeading(`${index + 1}: ${move === TURN ? "stock" : `column ${move}`}`);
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

/** @param {string} move */
const nameOf = (move) => (move === TURN ? "turning the stock" : `column ${move}`);

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} value */
const strokes = (value) => count(toTenths(value), "stroke");
