// A mode resumes only its newest game, so starting another gives up the one in hand. Ask first.

import { ensurePlayer, get, isTemporary } from "../api.js";
import { link } from "../dom.js";
import { t } from "../language.js";
import { signpost } from "../layout.js";
import { confirmed } from "../messages.js";
import { holesPath, isRanked, isRound, isShared, modeName } from "../modes.js";
import { task } from "../task.js";
import { recall, sendStored } from "./outbox.js";
import { newest, seatedHole } from "./seat.js";

/**
 * Whether a new game of this mode would cost the player any moves, on whichever device.
 * @param {string} mode
 */
export async function inHand(mode) {
  await ensurePlayer();
  await sendStored();
  const latest = await newest(mode).catch((error) => {
    // Practice can be dealt with no connection, so then it is this device's game that matters.
    if (isRanked(mode) || !isTemporary(error)) throw error;
    return null;
  });
  if (latest === null) {
    const hole = seatedHole(mode);
    return hole !== undefined && hole.moves !== "" && !hole.locked;
  }
  if (latest?.status !== "playing") return false;
  if ("holes" in latest && latest.holes.length) return true;
  const game = "holes" in latest ? latest.current : latest;
  if (!game || !(game.moves || recall(game.id)?.moves)) return false;
  // Asking for today's hole again gives the same game back.
  return !isShared(mode) || game.date !== (await get(`${holesPath(mode)}/today`)).date;
}

/** @param {string} mode */
export const newLabel = (mode) => (isRound(mode) ? t("New round") : t("New deal"));

/**
 * The question for a button.
 * @param {string} label
 */
export const confirmedLeaving = (label) =>
  confirmed(t("Leave your unfinished game?"), t("It will not be scored."), label);

/**
 * The question for a link, which has no page under it to go back to.
 * @param {string} mode
 * @param {string} label
 * @param {() => unknown} start
 */
export const leavingPage = (mode, label, start) =>
  signpost(
    t("Leave your game?"),
    t("You have a game unfinished ({mode}). If you start another, it will not be scored.", {
      mode: modeName(mode),
    }),
    link(t("Resume my game"), `#/play/${mode}`, "primary"),
    task(label, start, "danger"),
  );
