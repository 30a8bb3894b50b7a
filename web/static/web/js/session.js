// Who is playing on this device.

import { read, watch, write } from "./storage.js";

/** `{token, player}`, or null before the first game. */
export let session = read("session");

/** A storage key of the player's own, so that no game passes to whoever signs in next. */
export const ownKey = (name) => `${session.player.id}:${name}`;

export function setSession(next, { revoked = false } = {}) {
  write("session", next);
  adopt(next, revoked);
}

function adopt(next, revoked) {
  const previous = session;
  session = next;
  if (previous && previous.token !== next?.token) {
    dispatchEvent(new CustomEvent("sessionend", { detail: { player: previous.player, revoked } }));
  }
}

watch((key) => {
  if (key === "session") adopt(read("session"), false);
});
