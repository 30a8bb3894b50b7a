// Finding the game to put on the table. A seat is `{hole, day, round}`: `day` is a shared hole's
// public description, and `hole` is null for a Medal that has not been started.

import { ensurePlayer, get, post } from "../api.js";
import { isRound, isShared } from "../modes.js";
import { ownKey } from "../session.js";
import { settings } from "../settings.js";
import { read, write } from "../storage.js";
import { recall, sendStored, track } from "./outbox.js";

/** Resume the mode's game, from whichever device, or start one if there is none or if `fresh`. */
export async function takeSeat(mode, fresh) {
  await ensurePlayer();
  const key = ownKey(`seat:${mode}`);
  const last = read(key);
  await sendStored();
  try {
    const find = isShared(mode) ? sharedHole : isRound(mode) ? roundHole : ownHole;
    const { hole, day, round } = await find(mode, fresh, last);
    write(key, hole && { id: hole.game.id, day, round });
    return { hole, day, round };
  } catch (error) {
    const hole = error.temporary && !fresh && last && recall(last.id);
    if (!hole) throw error;
    return { hole, day: last.day, round: last.round };
  }
}

/** The player's latest game of a mode, or latest round. */
export async function newest(mode) {
  const list = isRound(mode) ? "rounds" : "games";
  return (await get(`/me/${list}?mode=${mode}&limit=1`)).results[0];
}

async function sharedHole(mode, fresh) {
  const [today, latest] = await Promise.all([get(`/${mode}/today`), newest(mode)]);
  const seat = async (game) => ({
    hole: track(game),
    day: game.date === today.date ? today : await get(`/${mode}/${game.date}`),
  });
  // Yesterday's game, once begun, can be played out for a while after the day turns.
  const inPlay = latest?.status === "playing" && latest.moves !== "";
  if (!fresh && (latest?.date === today.date || inPlay)) return seat(latest);
  if (!fresh && mode === "medal") return { hole: null, day: today };
  return seat(await post(`/${mode}/today/games`));
}

async function ownHole(mode, fresh, last) {
  const latest = fresh ? null : await newest(mode);
  if (latest && (latest.status === "playing" || latest.id === last?.id)) {
    return { hole: track(latest) };
  }
  const { rules, shuffle } = settings();
  const choice = mode === "practice" ? { mode, shuffle, rules } : { mode, shuffle };
  return { hole: track(await post("/games", choice)) };
}

async function roundHole(mode, fresh, last) {
  let round = fresh ? null : await newest(mode);
  if (round?.status === "finished" && round.id === last?.round.id) {
    return { hole: track(round.holes.at(-1)), round };
  }
  if (round?.status !== "playing") {
    round = await post("/rounds", { mode, shuffle: settings().shuffle });
  }
  return { hole: track(round.current ?? (await post(`/rounds/${round.id}/games`))), round };
}
