// What the message line of a match shows, and screen readers hear.

/** @import { OwnLine } from "./own-line.js" */

import { visibleRun } from "../rules.js";
import { count } from "../words.js";
import { isBig, isMe, nameOf, namesOf, ownSeat } from "./players.js";
import { leadersFirst, stillThinking } from "./rivals.js";

export const HOW_IT_GOES =
  "Everyone has the same deal. Play your run and say ready: the stock turns for everyone at once. " +
  "The fewest strokes win.";

/**
 * @param {Api.Match} match
 * @param {OwnLine} line
 */
export function situation(match, line) {
  const { position } = line;
  if (line.locked) {
    const waiting = waitingFor(match);
    if (position.cleared) return `Cleared! ${waiting}`;
    if (position.over) return `${count(position.cardsLeft, "card")} left. ${waiting}`;
    return waiting || "Turning…";
  }
  if (position.over) return "Nothing more plays. Finish the hole, or undo.";
  const ahead = visibleRun(position, line.accepts);
  const away = ownSeat(match)?.away && !position.run;
  if (!ahead) {
    if (away) return "You were away. Nothing plays: say ready.";
    if (line.overtaken) return "Your run was not saved in time. Nothing plays: say ready.";
    return position.run ? "Nothing more plays: say ready." : "Nothing plays: say ready.";
  }
  if (away) return "You were away, so nobody waits. Play on!";
  if (line.overtaken) return "The clock ended before all of your run was saved.";
  if (!line.moves) return "Play your run, then say ready for the next card.";
  if (position.run) return `${position.run} played, and ${ahead} more in sight.`;
  return ahead > 1 ? `There is a run of ${ahead} in sight.` : "A card plays.";
}

/** @param {Api.Match} match */
function waitingFor(match) {
  const thinking = stillThinking(match);
  const others = thinking.filter((seat) => !isMe(seat));
  if (!isBig(match)) return others.length ? `Waiting for ${namesOf(others)}.` : "";
  const rivals = match.field.waiting - Number(thinking.some(isMe));
  return rivals > 0 ? `Waiting for ${count(rivals, "player")}.` : "";
}

/**
 * One rival is all that is spoken at a turn, however many there are.
 * @param {Api.Match} match
 */
export function describeLeader(match) {
  const [leader] = leadersFirst(match.players.filter((seat) => !isMe(seat)));
  return `${nameOf(leader)} has ${count(leader.cards_left, "card")} left.`;
}
