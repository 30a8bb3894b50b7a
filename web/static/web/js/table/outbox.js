// All of the player's holes on this device. They go on sending after the table is left.

import { ApiError, get } from "../api.js";
import { ownKey, session } from "../session.js";
import { keysUnder, read, watch, write } from "../storage.js";
import { Hole } from "./hole.js";

const holes = new Map();

function holeFor(game) {
  if (!holes.has(game.id)) holes.set(game.id, new Hole(game));
  return holes.get(game.id);
}

/** The hole for a game that the server has just sent. */
export function track(game) {
  if (game.player.id !== session?.player.id) {
    throw new ApiError(409, { detail: "Someone else signed in while this game was loading." });
  }
  const hole = holeFor(game);
  hole.merge(game);
  hole.send();
  return hole;
}

/** The hole for a game stored on this device, if there is one. */
export function recall(id) {
  const record = read(ownKey(`hole:${id}`));
  return record && holeFor(record.game);
}

const storedHoles = () =>
  keysUnder(ownKey("hole:"))
    .map((key) => read(key)?.game)
    .filter(Boolean)
    .map(holeFor);

/** Send whatever is waiting. Resolves to whether all of it arrived. */
export async function sendStored() {
  const stored = storedHoles();
  await Promise.all(stored.map((hole) => hole.send()));
  return stored.every((hole) => !hole.unsent);
}

/** Send what earlier visits left behind, and forget the holes that are done with. */
export async function sendLeftovers() {
  if (!session) return;
  await sendStored();
  const seated = keysUnder(ownKey("seat:")).map((key) => read(key)?.id);
  for (const hole of storedHoles()) {
    if (!hole.unsent && !seated.includes(hole.game.id)) write(hole.key, null);
  }
  // A Medal can end on a turn whose answer never arrived, perhaps on another device.
  if (!session.player.guest) {
    (await get("/me/games?mode=medal&status=playing")).results.forEach(track);
  }
}

addEventListener("sessionend", () => holes.clear());

document.addEventListener("visibilitychange", () => {
  if (document.hidden) for (const hole of holes.values()) hole.send();
});

watch((key) => {
  for (const hole of holes.values()) if (hole.key === key) hole.reread();
});
