// Finding the game to put on the table.

import { ensurePlayer, get, isTemporary, post, unlessSlow } from "../api.js";
import { holesPath, inPoints, isRanked, isRound, isSealed, isShared } from "../modes.js";
import { ownKey, session } from "../session.js";
import { settings } from "../settings.js";
import { read, write } from "../storage.js";
import { hasClosed, isFinal } from "../today/holes.js";
import { recall, sendStored, track } from "./outbox.js";
import { dealOffline, originOf } from "./practice.js";

/**
 * A hole, and what the table shows around it.
 * @typedef {object} Seat
 * @property {import("./hole.js").Hole} hole
 * @property {Api.Hole} [day] A shared hole's public description.
 * @property {import("../today/day.js").Day} [today] The player's day, beside a shared hole.
 * @property {Api.Round} [round]
 * @property {import("./practice.js").Origin} [origin] Where a practice deal came from.
 * @property {Api.Statistics["modes"]} [records] The player's bests from before this game.
 */
/** @typedef {{hole: null, day: Api.Hole}} Tee A sealed hole that the player has not started. */
/** @typedef {Omit<Seat, "hole"> & {id: string}} LastSeat The seat last taken on this device. */

/**
 * Resume the mode's game, from whichever device, or start one if there is none or if `fresh`.
 * With no connection, make do with what this device has.
 * @param {string} mode
 * @param {boolean} fresh
 * @returns {Promise<Seat | Tee>}
 */
export async function takeSeat(mode, fresh) {
  await ensurePlayer();
  const key = ownKey(`seat:${mode}`);
  /** @type {LastSeat | null} */
  const last = read(key);
  const asking = sendStored().then(() => seatFromServer(mode, fresh, last));
  const seat = await unlessSlow(asking, fresh ? null : seatInPlay(last)).catch((error) => {
    const stored = isTemporary(error) && seatFromDevice(mode, fresh, last);
    if (!stored) throw error;
    return stored;
  });
  const { hole, ...surroundings } = seat;
  write(key, hole && { id: hole.id, ...surroundings });
  return seat;
}

/**
 * The hole of this mode that was last on this device's table.
 * @param {string} mode
 */
export const seatedHole = (mode) => recall(read(ownKey(`seat:${mode}`))?.id);

/** The id of the game whose challenge is unfinished on this device's table, if there is one. */
export function challengeInHand() {
  const hole = session ? seatedHole("practice") : undefined;
  return hole?.playing ? originOf(hole.game)?.challenge?.game : undefined;
}

/** @param {string} mode */
const newestGame = async (mode) =>
  (await get(`/me/games?mode=${mode}&unranked=false&limit=1`)).results.at(0);

/** @param {string} mode */
const newestRound = async (mode) => (await get(`/me/rounds?mode=${mode}&limit=1`)).results.at(0);

/**
 * The player's latest game of a mode, or latest round.
 * @param {string} mode
 */
export const newest = (mode) => (isRound(mode) ? newestRound(mode) : newestGame(mode));

/** @type {(mode: string, fresh: boolean, last: LastSeat | null) => Promise<Seat | Tee>} */
async function seatFromServer(mode, fresh, last) {
  if (isShared(mode)) return sharedSeat(mode, fresh);
  const [seat, statistics] = await Promise.all([
    (isRound(mode) ? roundSeat : ownSeat)(mode, fresh, last),
    isRound(mode) || inPoints(mode) ? get("/me/stats").catch(() => null) : null,
  ]);
  // Once a score is in, the statistics include it, and could no longer show that it set a record.
  return { ...seat, records: seat.hole.playing ? statistics?.modes : last?.records };
}

/**
 * A game in hand that is safe to show before the server answers. Practice is not, because a link
 * may just have started another.
 * @param {LastSeat | null} last
 */
function seatInPlay(last) {
  const hole = last && recall(last.id);
  if (!hole || hole.locked || !isRanked(hole.game.mode)) return null;
  return last.day && hasClosed(last.day) ? null : { ...last, hole };
}

/** @type {(mode: string, fresh: boolean, last: LastSeat | null) => Seat | null} */
function seatFromDevice(mode, fresh, last) {
  const hole = last && recall(last.id);
  // Once its day is over, a shared hole is only for finishing, and only while that can count.
  const stale =
    last?.day && hasClosed(last.day) && (isFinal(last.day) || !hole?.moves || !hole.playing);
  if (hole && !fresh && !stale) return { ...last, hole };
  if (!isRanked(mode)) {
    hole?.abandon();
    return { hole: dealOffline(mode), origin: { offline: true } };
  }
  if (!hole?.repeatable || !last?.day || hasClosed(last.day)) return null;
  if (hole.locked) hole.setMoves("");
  return { ...last, hole };
}

/** @type {(mode: string, fresh: boolean) => Promise<Seat | Tee>} */
async function sharedSeat(mode, fresh) {
  const path = holesPath(mode);
  const [today, latest] = await Promise.all([get(`${path}/today`), newestGame(mode)]);
  // Yesterday's game, once begun, can be played out for a while after the day turns.
  const inPlay = latest?.status === "playing" && latest.moves !== "";
  const resumed = !fresh && (latest?.date === today.date || inPlay) ? latest : null;
  if (!resumed && !fresh && isSealed(mode)) return { hole: null, day: today };
  const game = resumed ?? (await post(`${path}/today/games`));
  const day = game.date === today.date ? today : await get(`${path}/${game.date}`);
  return { hole: track(game), day };
}

/** @type {(mode: string, fresh: boolean, last: LastSeat | null) => Promise<Seat>} */
async function ownSeat(mode, fresh, last) {
  const { rules, shuffle } = settings();
  const game =
    (fresh ? null : await gameToResume(mode, last)) ??
    (await post("/games", isRanked(mode) ? { mode, shuffle } : { mode, shuffle, rules }));
  return { hole: track(game), origin: originOf(game) };
}

/** @type {(mode: string, last: LastSeat | null) => Promise<Api.Game | null>} */
async function gameToResume(mode, last) {
  const latest = await newestGame(mode);
  const seated = last && recall(last.id);
  if (latest && (latest.status === "playing" || latest.id === (seated?.game ?? last)?.id)) {
    return latest;
  }
  // Deals played offline reach the server in any order, so the one in hand may not be the newest.
  return last?.origin?.offline && seated?.playing ? seated.game : null;
}

/** @type {(mode: string, fresh: boolean, last: LastSeat | null) => Promise<Seat>} */
async function roundSeat(mode, fresh, last) {
  let round = fresh ? null : await newestRound(mode);
  if (round?.status === "finished" && round.id === last?.round?.id) {
    return { hole: track(round.holes[round.holes.length - 1]), round };
  }
  if (round?.status !== "playing") {
    round = await post("/rounds", { mode, shuffle: settings().shuffle });
  }
  return { hole: track(round.current ?? (await post(`/rounds/${round.id}/games`))), round };
}
