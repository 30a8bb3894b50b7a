// How everyone stands in the hole being played: their cards left, and whether they are ready.

import { h } from "../dom.js";
import { count, number } from "../words.js";
import { icon } from "./icons.js";
import { isMe, nameTag } from "./players.js";

const MOST_IN_STRIP = 3;

/** @param {Api.MatchPlayer} seat */
function stateOf({ left, done, away, ready }) {
  if (left) return "left";
  if (done) return "finished";
  if (ready) return "ready";
  return away ? "away" : "thinking";
}

/**
 * The players whom the next card waits for.
 * @param {Api.Match} match
 */
export const stillThinking = (match) =>
  match.players.filter((seat) => stateOf(seat) === "thinking");

/**
 * Fewest cards first, and those who have left last.
 * @param {Api.MatchPlayer[]} seats
 */
export const byCardsLeft = (seats) =>
  seats.toSorted((a, b) => Number(a.left) - Number(b.left) || a.cards_left - b.cards_left);

/** @param {Api.MatchPlayer} seat */
function stateMark(seat) {
  const state = stateOf(seat);
  return h(
    "span.state",
    { title: state, "data-state": state },
    icon(state),
    h("span.unseen", state),
  );
}

/**
 * The closest rivals, in one row under the cards.
 * @param {Api.Match} match
 */
export function rivalStrip(match) {
  const rivals = match.players.filter((seat) => !isMe(seat));
  const crowded = rivals.length > MOST_IN_STRIP;
  const shown = crowded ? byCardsLeft(rivals).slice(0, MOST_IN_STRIP - 1) : rivals;
  return [
    shown.map((seat) =>
      h(
        "li",
        stateMark(seat),
        nameTag(seat),
        h("b", seat.cards_left, h("span.unseen", " cards left")),
      ),
    ),
    crowded && h("li.rest", `+${rivals.length - shown.length}`, h("span.unseen", " more")),
  ];
}

/**
 * Everyone, as the rows of a list.
 * @param {Api.Match} match
 */
export const standingRows = (match) =>
  byCardsLeft(match.players).map((seat) =>
    h(
      "li",
      stateMark(seat),
      h(
        "span.who",
        nameTag(seat),
        seat.scores.length > 0 && h("span.quiet", `${number(seat.total)} before this hole`),
      ),
      h("b", seat.left ? "Left" : count(seat.cards_left, "card")),
    ),
  );
