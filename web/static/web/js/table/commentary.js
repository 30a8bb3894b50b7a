// What the message line shows and screen readers hear.

import { listOf, plural, sentences, t } from "../language.js";
import { columnOf, TURN, visibleRun } from "../rules.js";
import { cardName, rankName } from "../words.js";

/** @import { Accepts, Position } from "../rules.js" */

/**
 * The message line when there is nothing else to say.
 * @param {import("./hole.js").Hole} hole
 * @param {boolean} [brief] Leave out the rule, to make room for something else.
 */
export function outlook(hole, brief) {
  const { position } = hole;
  if (hole.status === "expired") return t("This hole has closed.");
  if (position.waste === null) {
    return hole.trouble ? t("Waiting for a connection to turn the card…") : t("Turning…");
  }
  if (position.cleared) return t("Every column is clear!");
  if (position.over)
    return plural(
      "Nothing plays, with {n} card left.",
      "Nothing plays, with {n} cards left.",
      position.cardsLeft,
    );
  const ahead = visibleRun(position, hole.accepts);
  if (ahead && !hole.moves && !brief)
    return sentences(t("Play one rank up or down."), prospect(0, ahead));
  const soFar = position.run > 1 && t("{run} in a row!", { run: position.run });
  return sentences(soFar, prospect(position.run, ahead));
}

/**
 * With `run` cards played since the last turn, what `ahead` more would come to.
 * @param {number} run
 * @param {number} ahead
 */
function prospect(run, ahead) {
  if (!ahead)
    return run ? t("Nothing more plays: turn the stock.") : t("Nothing plays: turn the stock.");
  const length = run + ahead;
  if (run && ahead === 1) return t("One more would make a run of {length}.", { length });
  if (run) return t("{more} more would make a run of {length}.", { more: ahead, length });
  return ahead > 1
    ? t("There is a run of {length} in sight.", { length })
    : t("A card plays, but starts no run.");
}

/**
 * The move that led to `position`.
 * @param {string} move
 * @param {Position} position
 */
export function describeMove(move, { waste, stockLeft }) {
  if (waste === null) return t("Turning the stock.");
  const card = cardName(waste);
  if (move === TURN)
    return t("Turned the {card}, {left} left in the stock.", { card, left: stockLeft });
  return t("Played the {card} from column {column}.", { card, column: move });
}

/** @param {Position} position */
export const describeWaste = ({ waste }) =>
  waste ? t("The waste is the {card}.", { card: cardName(waste) }) : "";

/**
 * @param {string} move
 * @param {Position} position
 * @param {Accepts} accepts
 */
export function refusal(move, { columns, waste }, accepts) {
  if (waste === null) return t("Wait for the card to turn.");
  if (move === TURN) return t("The stock is empty.");
  const card = columns[columnOf(move)].at(-1);
  if (!card) return t("Column {column} is empty.", { column: move });
  if (!accepts[waste[0]]) return t("Nothing plays on a King: turn the stock.");
  const wanted = listOf([...accepts[waste[0]]].map(rankName), "disjunction");
  return t("The {card} does not play: the {rank} takes {wanted}.", {
    card: cardName(card),
    rank: rankName(waste[0]),
    wanted,
  });
}
