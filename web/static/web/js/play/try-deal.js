// The links that take a finished deal to the practice table: a past day, or a friend's challenge.

import { ensurePlayer, get, isTemporary, request } from "../api.js";
import { link } from "../dom.js";
import { t } from "../language.js";
import { signpost } from "../layout.js";
import { holesPath } from "../modes.js";
import { redirect } from "../router.js";
import { fingerprint } from "../rules.js";
import { inHand, leavingPage } from "../table/leaving.js";
import { openHole } from "../table/outbox.js";
import { rememberOrigin, startPractice } from "../table/practice.js";
import { challengeInHand, newest } from "../table/seat.js";

/** @import { Visit } from "../router.js" */
/** @import { Origin } from "../table/practice.js" */

/**
 * #/try/MODE/DATE
 * @param {Visit} visit
 */
export async function pastDayPage({ params: [mode, date], signal }) {
  const day = await get(`${holesPath(mode)}/${date}`);
  return tryDeal(day, { day: { mode: day.mode, number: day.number, date: day.date } }, signal);
}

/**
 * #/challenge/ID, and #/try/games/ID as older links have it.
 * @param {Visit} visit
 */
export async function challengePage({ params: [id], signal }) {
  // With no connection, one that has been opened before can still be played.
  const game = await get(`/games/${id}`).catch((error) => {
    if (!isTemporary(error) || challengeInHand() !== id) throw error;
  });
  if (!game) return redirect("#/play/practice");
  const { player, scoring, result } = game;
  const score = scoring === "points" ? result?.points : result?.strokes;
  const origin = score === undefined ? {} : { challenge: { game: id, player, score } };
  return tryDeal(game, origin, signal);
}

/**
 * #/retry/ID/MOVES
 * @param {Visit} visit
 */
export async function retryPage({ params: [id, moves = ""], signal }) {
  return tryDeal(await get(`/games/${id}`), {}, signal, moves);
}

/**
 * @param {Api.Game | Api.Hole} source
 * @param {Origin} origin
 * @param {AbortSignal} signal
 * @param {string} [moves] Where to begin, in place of resuming this deal.
 */
async function tryDeal(source, origin, signal, moves) {
  if (source.deal.stock.includes(null)) {
    const text = t("This hole can be practised once its day is over and every score is in.");
    return signpost(t("Still under seal"), text, link(t("Today’s hole"), "#/", "primary"));
  }
  await ensurePlayer();
  const latest = await newest("practice");
  const begun =
    moves === undefined &&
    latest?.status === "playing" &&
    "deal" in latest &&
    latest.scoring === ("scoring" in source ? source.scoring : "strokes") &&
    fingerprint(latest) === fingerprint(source);

  async function sitDown() {
    let game = begun ? null : await startPractice(source);
    if (game && moves) game = await request("PUT", `/games/${game.id}/moves`, { moves });
    // Whoever tries again from a replay has had its stock in sight.
    if (game && moves !== undefined) openHole(game).markStockKnown();
    rememberOrigin(source, origin);
    if (!signal.aborted) await redirect("#/play/practice");
  }
  if (!begun && (await inHand("practice"))) {
    return leavingPage("practice", t("Play this deal"), sitDown);
  }
  if (!signal.aborted) await sitDown();
  return null;
}
