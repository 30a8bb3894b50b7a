// A mode resumes only its newest game, so starting another gives up the one in hand. Ask first.

import { ensurePlayer, get } from "../api.js";
import { link } from "../dom.js";
import { signpost } from "../layout.js";
import { confirmed } from "../messages.js";
import { isRound, isShared, modeName } from "../modes.js";
import { task } from "../task.js";
import { recall, sendStored } from "./outbox.js";
import { newest } from "./seat.js";

/** Whether a new game of this mode would cost the player any moves, on whichever device. */
export async function inHand(mode) {
  await ensurePlayer();
  await sendStored();
  const latest = await newest(mode);
  if (latest?.status !== "playing") return false;
  if (latest.holes?.length) return true;
  const game = isRound(mode) ? latest.current : latest;
  if (!game || !(game.moves || recall(game.id)?.moves)) return false;
  // Asking for today's hole again gives the same game back.
  return !isShared(mode) || game.date !== (await get(`/${mode}/today`)).date;
}

export const newLabel = (mode) => (isRound(mode) ? "New round" : "New deal");

/** The question for a button. */
export const confirmedLeaving = (label) =>
  confirmed("Leave your unfinished game?", "It will not be scored.", label);

/** The question for a link, which has no page under it to go back to. */
export const leavingPage = (mode, label, start) =>
  signpost(
    "Leave your game?",
    `You have a game unfinished (${modeName(mode)}). If you start another, it will not be scored.`,
    link("Resume my game", `#/play/${mode}`, "primary"),
    task(label, start, "danger"),
  );
