// What the message line shows and screen readers hear.

import { columnOf, TURN, visibleRun } from "../rules.js";
import { cardName, count, kingRule, rankName } from "../words.js";

/** @import { Accepts, Position } from "../rules.js" */

/**
 * The message line when there is nothing else to say.
 * @param {import("./hole.js").Hole} hole
 * @param {boolean} [brief] Leave out the rule, to make room for something else.
 */
export function outlook(hole, brief) {
  const { position } = hole;
  if (hole.status === "expired") return "This hole has closed.";
  if (position.waste === null) {
    return hole.trouble ? "Waiting for a connection to turn the card…" : "Turning…";
  }
  if (position.cleared) return "Every column is clear!";
  if (position.over) return `Nothing plays, with ${count(position.cardsLeft, "card")} left.`;
  const ahead = visibleRun(position, hole.accepts);
  if (ahead && !hole.moves && !brief) return `Play one rank up or down. ${prospect(0, ahead)}`;
  const soFar = position.run > 1 ? `${position.run} in a row! ` : "";
  return soFar + prospect(position.run, ahead);
}

/**
 * With `run` cards played since the last turn, what `ahead` more would come to.
 * @param {number} run
 * @param {number} ahead
 */
function prospect(run, ahead) {
  if (!ahead) return `Nothing ${run ? "more " : ""}plays: turn the stock.`;
  if (run) return `${ahead > 1 ? ahead : "One"} more would make a run of ${run + ahead}.`;
  return ahead > 1 ? `There is a run of ${ahead} in sight.` : "A card plays, but starts no run.";
}

/**
 * The move that led to `position`.
 * @param {string} move
 * @param {Position} position
 */
export function describeMove(move, { waste, stockLeft }) {
  if (waste === null) return "Turning the stock.";
  if (move === TURN) return `Turned the ${cardName(waste)}, ${stockLeft} left in the stock.`;
  return `Played the ${cardName(waste)} from column ${move}.`;
}

/** @param {Position} position */
export const describeWaste = ({ waste }) => (waste ? `The waste is the ${cardName(waste)}.` : "");

/**
 * @param {string} move
 * @param {Position} position
 * @param {Accepts} accepts
 */
export function refusal(move, { columns, waste }, accepts) {
  if (waste === null) return "Wait for the card to turn.";
  if (move === TURN) return "The stock is empty.";
  const card = columns[columnOf(move)].at(-1);
  if (!card) return `Column ${move} is empty.`;
  if (!accepts[waste[0]]) return `${kingRule(accepts)}: turn the stock.`;
  const wanted = [...accepts[waste[0]]].map(rankName).join(" or ");
  return `The ${cardName(card)} does not play: the ${rankName(waste[0])} takes ${wanted}.`;
}
