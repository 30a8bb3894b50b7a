// The end of a match: places, the rating, a rematch and the replay.

/** @import { Screen } from "./page.js" */

import { post } from "../api.js";
import { fill, h, link } from "../dom.js";
import { number, sentences, t } from "../language.js";
import { actions, mascot, page, panel, signpost } from "../layout.js";
import { announce, notify } from "../messages.js";
import { playSound } from "../sounds.js";
import { task } from "../task.js";
import { counted } from "../words.js";
import { isBig, isMe, outcomeOf, ownSeat, settingsOf } from "./players.js";
import { matchScorecard } from "./scorecard.js";
import { sideBySide } from "./side-by-side.js";

/**
 * @param {Api.Match} match
 * @param {boolean} justNow Whether it ended while the player watched.
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function finish(match, justNow, signal) {
  const me = ownSeat(match);
  const won = me?.place === 1;
  const birdie = mascot(me?.place ?? 1);
  birdie.classList.toggle("cheering", won);
  if (justNow) {
    announce(sentences(t("The match is over."), outcomeOf(match)));
    playSound(won ? "won" : "holeOver");
  }

  let shown = match;
  async function playAgain() {
    const offered = shown.rematch;
    const rematch = await post(`/matches/${match.id}/rematch`);
    if (offered && offered !== rematch.id)
      notify(t("The last rematch has gone, so this is a new one."));
    // With only bots to play, there is nobody to wait for.
    if (!isBig(match) && match.players.every((seat) => seat.bot || isMe(seat))) {
      await post(`/matches/${rematch.id}/start`);
    }
    location.hash = `#/matches/${rematch.id}`;
  }
  const news = h("p.match-news", { role: "status" });
  const element = page(
    outcomeOf(match),
    settingsOf(match),
    me &&
      h(
        "section.panel.signpost",
        birdie,
        h("h2", ownResult(me)),
        actions(task(t("Rematch"), playAgain, "primary"), link(t("All matches"), "#/matches")),
        news,
      ),
    panel(t("Scorecard"), matchScorecard(match), !me && news),
    sideBySide(match, signal),
  );

  /** @param {Api.Match} latest */
  function update(latest) {
    shown = latest;
    const text = sentences(
      latest.voided && t("A moderator has voided this match."),
      ratingNews(ownSeat(latest)),
      me && latest.rematch && t("A rematch has been asked for."),
    );
    if (text !== news.textContent) fill(news, text);
  }
  return { element, update };
}

/** @param {Api.MatchPlayer} seat */
function ownResult({ left, scores, total }) {
  if (left) return t("You conceded");
  return scores.length ? counted.strokes(total) : t("It ended by concession");
}

/** @param {Api.MatchPlayer | undefined} seat */
function ratingNews(seat) {
  if (typeof seat?.rating !== "number" || seat.rating_change === null) return null;
  const sign = seat.rating_change < 0 ? "" : "+";
  return t("Your rating is {rating} ({change}).", {
    rating: seat.rating + seat.rating_change,
    change: sign + number(seat.rating_change),
  });
}

/**
 * @param {Api.Match} match
 * @returns {Screen}
 */
export const cancelled = (match) => ({
  element: signpost(
    t("Match cancelled"),
    match.hole
      ? t("Everyone was away for a whole hole, so it has no result.")
      : t("It was called off, or too few players came."),
    link(t("All matches"), "#/matches", "primary"),
  ),
  update() {},
});
