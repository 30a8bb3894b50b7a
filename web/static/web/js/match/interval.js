// The few seconds between two holes of a match.

/** @import { Screen } from "./page.js" */

import { fill, h } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { announce } from "../messages.js";
import { playSound } from "../sounds.js";
import { count } from "../words.js";
import { countdownTo } from "./clock.js";
import { concedeButton } from "./leaving.js";
import { isBig, namesOfLeaders, ownSeat, settingsOf } from "./players.js";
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
    leaders.length === remaining.length && !isBig(match)
      ? "All square."
      : `${leaders[0] === me && leaders.length === 1 ? "You lead" : `In the lead: ${namesOfLeaders(match, leaders)}`}.`;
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
    me && !me.left && panel(null, actions(concedeButton(match))),
  );
  return { element, update: (latest) => fill(card, matchScorecard(latest)) };
}
