// What the message line of a match shows, and screen readers hear.

/** @import { OwnLine } from "./own-line.js" */

import { plural, sentences, t } from "../language.js";
import { visibleRun } from "../rules.js";
import { isBig, isMe, nameOf, namesOf, ownSeat } from "./players.js";
import { leadersFirst, stillThinking } from "./rivals.js";

export const HOW_IT_GOES = t(
  "Everyone has the same deal. Play your run and say ready: the stock turns for everyone at once. " +
    "The fewest strokes win.",
);

/**
 * @param {Api.Match} match
 * @param {OwnLine} line
 */
export function situation(match, line) {
  const { position } = line;
  if (line.locked) {
    const waiting = waitingFor(match);
    if (position.cleared) return sentences(t("Cleared!"), waiting);
    if (position.over) {
      return sentences(plural("{n} card left.", "{n} cards left.", position.cardsLeft), waiting);
    }
    return waiting || t("Turning…");
  }
  if (position.over) return t("Nothing more plays. Finish the hole, or undo.");
  const ahead = visibleRun(position, line.accepts);
  const away = ownSeat(match)?.away && !position.run;
  if (!ahead) {
    if (away) return t("You were away. Nothing plays: say ready.");
    if (line.overtaken) return t("Your run was not saved in time. Nothing plays: say ready.");
    return position.run ? t("Nothing more plays: say ready.") : t("Nothing plays: say ready.");
  }
  if (away) return t("You were away, so nobody waits. Play on!");
  if (line.overtaken) return t("The clock ended before all of your run was saved.");
  if (!line.moves) return t("Play your run, then say ready for the next card.");
  if (position.run)
    return t("{played} played, and {ahead} more in sight.", { played: position.run, ahead });
  return ahead > 1
    ? t("There is a run of {length} in sight.", { length: ahead })
    : t("A card plays.");
}

/** @param {Api.Match} match */
function waitingFor(match) {
  const thinking = stillThinking(match);
  const others = thinking.filter((seat) => !isMe(seat));
  if (!isBig(match))
    return others.length ? t("Waiting for {names}.", { names: namesOf(others) }) : "";
  const rivals = match.field.waiting - Number(thinking.some(isMe));
  return rivals > 0 ? plural("Waiting for {n} player.", "Waiting for {n} players.", rivals) : "";
}

/**
 * One rival is all that is spoken at a turn, however many there are.
 * @param {Api.Match} match
 */
export function describeLeader(match) {
  const [leader] = leadersFirst(match.players.filter((seat) => !isMe(seat)));
  return plural("{name} has {n} card left.", "{name} has {n} cards left.", leader.cards_left, {
    name: nameOf(leader),
  });
}
