// The screens of a match in play that have no cards: between holes, and for someone who watches.

/** @import { Screen } from "./page.js" */

import { fill, h, link } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { announce } from "../messages.js";
import { playSound } from "../sounds.js";
import { count } from "../words.js";
import { countdownTo } from "./clock.js";
import { leaveButton } from "./leaving.js";
import { namesOf, ownSeat, settingsOf } from "./players.js";
import { standingRows } from "./rivals.js";
import { inOrder, matchScorecard } from "./scorecard.js";

/**
 * @param {Api.Match} match
 * @param {string} nextHoleAt
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function betweenHoles(match, nextHoleAt, signal) {
  const me = ownSeat(match);
  const remaining = inOrder(match).filter(({ left }) => !left);
  const leaders = remaining.filter(({ total }) => total === remaining[0].total);
  const lead =
    leaders.length === remaining.length
      ? "All square."
      : `${leaders[0] === me && leaders.length === 1 ? "You lead" : `In the lead: ${namesOf(leaders)}`}.`;
  const own = me && !me.left ? `You took ${count(me.scores.at(-1) ?? 0, "stroke")}. ` : "";
  announce(`Hole ${match.hole} is over. ${own}${lead}`);
  playSound("holeOver");

  const card = h("div");
  const element = page(
    `After hole ${match.hole} of ${match.holes}`,
    settingsOf(match),
    panel(
      null,
      h("p.big-countdown", "Next hole in ", countdownTo(nextHoleAt, signal)),
      h("p", own, lead),
      card,
    ),
    me && !me.left && panel(null, actions(leaveButton(match))),
  );
  return { element, update: (latest) => fill(card, matchScorecard(latest)) };
}

/**
 * A club's member sees how the players stand, and no cards. So does a player who has conceded.
 * @param {Api.Match} match
 * @returns {Screen}
 */
export function gallery(match) {
  const progress = h("p.quiet");
  const standings = h("ul.standings");
  const element = page(
    `Hole ${match.hole} of ${match.holes}`,
    ownSeat(match) ? "You have conceded, and are watching" : "You are watching",
    panel("Players", progress, standings),
    match.players.some(({ scores }) => scores.length) && panel("Scorecard", matchScorecard(match)),
    panel(null, actions(link("All matches", "#/matches"))),
  );
  /** @param {Api.Match} latest */
  function update(latest) {
    fill(progress, `${count(latest.turned, "card")} turned. The replays open when it ends.`);
    fill(standings, standingRows(latest));
  }
  return { element, update };
}
