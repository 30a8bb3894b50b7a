// All of the player's holes on this device. They go on sending after the table is left.

import { hideAlert, showAlert } from "../alerts.js";
import { ApiError, get } from "../api.js";
import { t } from "../language.js";
import { allModes, isSealed } from "../modes.js";
import { ownKey, session } from "../session.js";
import { keysUnder, read, watch, write } from "../storage.js";
import { Hole } from "./hole.js";
import { uncountedText } from "./verdict.js";

/** @type {Map<string, Hole>} */
const holes = new Map();

/**
 * @param {Api.Game} game
 * @param {string} [id]
 */
export function openHole(game, id = game.id) {
  const known = holes.get(id);
  if (known) return known;
  const hole = new Hole(game, id);
  holes.set(id, hole);
  hole.addEventListener("change", () => reportUncounted(hole));
  reportUncounted(hole);
  return hole;
}

/**
 * A score that could not count is reported on whichever page is open, until the player has seen it.
 * @param {Hole} hole
 */
function reportUncounted(hole) {
  if (!hole.uncounted || hole.uncounted.seen) hideAlert(hole.id);
  else showAlert(hole.id, uncountedText(hole), () => hole.markUncountedSeen());
}

/**
 * The hole for a game that the server has just sent.
 * @param {Api.Game} game
 */
export function track(game) {
  if (game.player.id !== session?.player.id) {
    throw new ApiError(409, { detail: t("Someone else signed in while this game was loading.") });
  }
  const hole = storedHoles().find((each) => each.game.id === game.id) ?? openHole(game);
  hole.merge(game);
  hole.send();
  return hole;
}

/**
 * The hole stored on this device that has this id, or whose game has.
 * @param {string} id
 */
export const recall = (id) => storedHoles().find((hole) => hole.id === id || hole.game.id === id);

function storedHoles() {
  const prefix = ownKey("hole:");
  return keysUnder(prefix).flatMap((key) => {
    const game = read(key)?.game;
    return game ? [openHole(game, key.slice(prefix.length))] : [];
  });
}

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
    const unreported = hole.uncounted && !hole.uncounted.seen;
    if (!hole.unsent && !unreported && !seated.includes(hole.id)) write(hole.key, null);
  }
  // A sealed game can end on a turn whose answer never arrived, perhaps on another device.
  for (const { mode } of allModes().filter(({ mode }) => isSealed(mode))) {
    (await get(`/me/games?mode=${mode}&status=playing`)).results.forEach(track);
  }
}

addEventListener("sessionend", () => holes.clear());

// Whoever hides or leaves the page may be going to another device, which must find the line.
function sendOpenHoles() {
  for (const hole of holes.values()) hole.send();
}
document.addEventListener("visibilitychange", () => document.hidden && sendOpenHoles());
addEventListener("pagehide", sendOpenHoles);
addEventListener("hashchange", sendOpenHoles);

watch((key) => {
  for (const hole of holes.values()) if (hole.key === key) hole.reread();
});
