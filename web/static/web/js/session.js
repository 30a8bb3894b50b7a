// Who is playing on this device.

import { keysUnder, read, watch, write } from "./storage.js";

/** @type {Api.Session | null} Null before the first game. */
export let session = read("session");

/** The player, where there must be one: after `ensurePlayer()`, or while a game is open. */
export function currentPlayer() {
  if (!session) throw new Error("Nobody is signed in.");
  return session.player;
}

/**
 * A storage key of the player's own, so that no game passes to whoever signs in next.
 * @param {string} name
 */
export const ownKey = (name) => `${currentPlayer().id}:${name}`;

/** Remove the player's games and timers from this device. */
export function clearOwnKeys() {
  if (session) for (const key of keysUnder(ownKey(""))) write(key, null);
}

/**
 * Hand a guest's games and choices on this device to the account that has taken its record.
 * @param {Api.Me} account
 */
export function passOwnKeysTo(account) {
  const own = ownKey("");
  for (const key of keysUnder(own)) {
    const name = key.slice(own.length);
    // These two say what is on the table and how today has gone, which the server now knows better.
    if (!/^(seat:(daily|medal)|day)$/.test(name)) write(`${account.id}:${name}`, read(key));
    write(key, null);
  }
}

/** @param {Api.Session | null} next */
export function setSession(next, { revoked = false } = {}) {
  write("session", next);
  adopt(next, revoked);
}

/**
 * The session to check before an answer replaces it. Another tab's sign-in is in storage a moment
 * before this tab is told of it.
 */
export function latestSession() {
  const stored = read("session");
  if (stored && stored.token !== session?.token) adopt(stored, false);
  return session;
}

/**
 * Keep the server's newest description of the player, unless someone else has signed in since.
 * @param {Api.Me} player
 */
export function rememberPlayer(player) {
  const latest = latestSession();
  if (latest?.player.id === player.id) setSession({ ...latest, player });
}

/** @type {(next: Api.Session | null, revoked: boolean) => void} */
function adopt(next, revoked) {
  const previous = session;
  session = next;
  if (previous && previous.token !== next?.token) {
    dispatchEvent(new CustomEvent("sessionend", { detail: { player: previous.player, revoked } }));
  }
  dispatchEvent(new Event("sessionchange"));
}

watch((key) => {
  if (key === "session") adopt(read("session"), false);
});
