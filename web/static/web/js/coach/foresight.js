// The coach judges choices by the cards in sight, which is fair only if the stock was a surprise.

import { getIfPossible } from "../api.js";
import { isMatch, isRanked, isSealed, isShared } from "../modes.js";
import { fingerprint } from "../rules.js";
import { session } from "../session.js";
import { recall } from "../table/outbox.js";

const GAMES_SEARCHED = 50;

/**
 * Whether, as far as can be told, this game was played without knowing the stock.
 * @param {Api.Game} game
 */
export async function wasPlayedBlind(game) {
  if (isMatch(game.mode) || isSealed(game.mode)) return true;
  // Whether someone else had an earlier try is not public.
  if (game.player.id !== session?.player.id || recall(game.id)?.knowsStock) return false;
  if (isRanked(game.mode) && !isShared(game.mode)) return true;
  const own = await getIfPossible(`/me/games?limit=${GAMES_SEARCHED}`);
  const isEarlierTry = (/** @type {Api.Game} */ other) =>
    other.moves !== "" &&
    other.started_at < game.started_at &&
    fingerprint(other) === fingerprint(game);
  return own?.results.some(({ id }) => id === game.id) === true && !own.results.some(isEarlierTry);
}
