// How everyone stands in the hole being played: their cards left, and whether they are ready.

import { fill, h, unseen } from "../dom.js";
import { inContext, rich, richPlural, t } from "../language.js";
import { counted } from "../words.js";
import { allPlayersButton } from "./all-players.js";
import { icon } from "./icons.js";
import { isBig, isMe, nameTag } from "./players.js";

const MOST_IN_STRIP = 3;
const STATE_NAMES = {
  left: inContext("a player in a match", "left"),
  finished: inContext("a player in a match", "finished"),
  ready: inContext("a player in a match", "ready"),
  away: inContext("a player in a match", "away"),
  thinking: inContext("a player in a match", "thinking"),
};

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
 * The lowest total first, counting the cards left on this hole, and those who have left last.
 * @param {Api.MatchPlayer[]} seats
 */
export const leadersFirst = (seats) =>
  seats.toSorted(
    (a, b) => Number(a.left) - Number(b.left) || a.total + a.cards_left - b.total - b.cards_left,
  );

/** @param {Api.MatchPlayer} seat */
export function stateMark(seat) {
  const state = stateOf(seat);
  return h(
    "span.state",
    { title: STATE_NAMES[state], "data-state": state },
    icon(state),
    h("span.unseen", STATE_NAMES[state]),
  );
}

/**
 * The closest rivals, in one row under the cards.
 * @param {Api.Match} match
 */
export function rivalStrip(match) {
  const rivals = match.players.filter((seat) => !isMe(seat));
  const crowded = rivals.length > MOST_IN_STRIP;
  const shown = crowded ? leadersFirst(rivals).slice(0, MOST_IN_STRIP - 1) : rivals;
  return [
    shown.map((seat) =>
      h(
        "li",
        stateMark(seat),
        nameTag(seat),
        h(
          "b",
          richPlural(
            "{n}<unseen> card left</unseen>",
            "{n}<unseen> cards left</unseen>",
            seat.cards_left,
            { unseen },
          ),
        ),
      ),
    ),
    crowded &&
      h(
        "li.rest",
        rich("+{n}<unseen> more</unseen>", { n: match.field.players - 1 - shown.length, unseen }),
      ),
  ];
}

/** @param {Api.MatchPlayer} seat */
const standingRow = (seat) =>
  h(
    "li",
    stateMark(seat),
    h(
      "span.who",
      nameTag(seat),
      seat.scores.length > 0 &&
        h("span.quiet", t("{total} before this hole", { total: seat.total })),
    ),
    h("b", seat.left ? inContext("a player in a match", "Left") : counted.cards(seat.cards_left)),
  );

/** The snapshot's players as a list, and in a big match the button that shows the others. */
export class Standings {
  list = h("ul.standings", { tabindex: 0, "aria-label": t("Standings") });

  /** @param {Api.Match} match */
  constructor(match) {
    const draw = (/** @type {Api.MatchPlayer[]} */ seats) =>
      h("ul.standings", seats.map(standingRow));
    this.more = isBig(match) && allPlayersButton(match, draw);
  }

  /** @param {Api.Match} match */
  update({ players }) {
    fill(this.list, leadersFirst(players).map(standingRow));
  }
}
