// The few seconds between two holes of a match.

/** @import { Screen } from "./page.js" */

import { fill, h } from "../dom.js";
import { plural, rich, sentences, t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { announce } from "../messages.js";
import { playSound } from "../sounds.js";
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
      ? t("All square.")
      : leaders[0] === me && leaders.length === 1
        ? t("You lead.")
        : t("In the lead: {names}.", { names: namesOfLeaders(match, leaders) });
  const own =
    me &&
    !me.left &&
    plural("You took {n} stroke.", "You took {n} strokes.", me.scores.at(-1) ?? 0);
  announce(sentences(t("Hole {hole} is over.", { hole: match.hole }), own, lead));
  playSound("holeOver");

  const card = h("div");
  const element = page(
    t("After hole {hole} of {holes}", { hole: match.hole, holes: match.holes }),
    settingsOf(match),
    panel(
      null,
      h("p.big-countdown", rich("Next hole in {time}", { time: countdownTo(nextHoleAt, signal) })),
      h("p", sentences(own, lead)),
      card,
    ),
    me && !me.left && panel(null, actions(concedeButton(match))),
  );
  return { element, update: (latest) => fill(card, matchScorecard(latest)) };
}
