// What a competition's state is called, and what is at stake in it for the player.

import { now } from "../api.js";
import { formatDate } from "../boards/periods.js";
import { session } from "../session.js";
import { count, number, ordinal } from "../words.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const LAST_ROUNDS = ["Final", "Semi-final", "Quarter-final"];

/** @type {(competition: Api.Competition, round: Api.KnockoutRound) => string} */
export const roundName = ({ rounds }, round) =>
  LAST_ROUNDS[rounds.length - round.number] ?? `Round ${round.number}`;

/**
 * A moment by this device's clock, with its zone, since the members may be far apart.
 * @param {string} time
 */
export const when = (time) =>
  new Date(time).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** @param {string} date */
export const shortDay = (date) => formatDate(date, { day: "numeric", month: "short" });

/** @param {{first_day: string, last_day: string}} days */
export const dayRange = ({ first_day, last_day }) =>
  first_day === last_day ? shortDay(first_day) : `${shortDay(first_day)} to ${shortDay(last_day)}`;

/** @param {string} time */
export const hasPassed = (time) => Date.parse(time) <= now();

/** @param {Api.Competition} competition */
export const summary = (competition) =>
  [
    competition.format === "league" ? "League" : "Knock-out",
    dayRange(competition),
    competition.qualifiers && !competition.entrants
      ? `Top ${competition.qualifiers.top} qualify`
      : count(competition.entrants, "entrant"),
  ].join(" · ");

/** @param {Api.Competition} competition */
export function rules({ format, days, best_days }) {
  if (format !== "league") {
    return `Each round adds up the points of ${count(days, "Medal")}. A level tie goes to the better last day, and then to the better seed.`;
  }
  return best_days < days
    ? `Your best ${best_days} of ${days} Medals count. Level totals are split by the last day, then the day before.`
    : "Every Medal counts. Level totals are split by the last day, then the day before.";
}

/**
 * The round that is being played or is about to be decided, or at the end the final.
 * @param {Api.Competition} competition
 */
export const currentRound = ({ rounds }) =>
  rounds.find(({ final_at }) => !hasPassed(final_at)) ?? rounds.at(-1);

/**
 * What happens next and when, or null once nothing will.
 * @param {Api.Competition} competition
 */
export function whatIsNext(competition) {
  const { status, format, opens_at } = competition;
  if (status === "open") {
    return format === "league"
      ? `The first Medal opens on ${when(opens_at)}.`
      : `The draw is made, and the first Medal opens, on ${when(opens_at)}.`;
  }
  if (status !== "playing") return null;
  const { closes_at, final_at } = currentRound(competition) ?? competition;
  if (hasPassed(closes_at)) return `The results are final on ${when(final_at)}.`;
  return format === "league"
    ? `The last Medal closes on ${when(closes_at)}.`
    : `This round’s last Medal closes on ${when(closes_at)}.`;
}

/**
 * The player's latest tie, and which of its two places is theirs.
 * @param {Api.Competition} competition
 */
function ownTie({ rounds }) {
  const isOwn = (/** @type {Api.PlayerName | null} */ player) => player?.id === session?.player.id;
  for (const round of rounds.toReversed()) {
    const tie = round.ties.find(({ players }) => players.some(isOwn));
    if (tie) return { round, tie, side: tie.players.findIndex(isOwn) };
  }
  return null;
}

/** @param {Api.Competition} competition */
export function isKnockedOut(competition) {
  const own = ownTie(competition);
  return Boolean(own?.tie.decided_by && own.tie.winning_seed !== own.tie.seeds[own.side]);
}

/**
 * Where the player stands in a competition that is being played, or null if they are not in it.
 * @param {Api.Competition} competition
 */
export function stake(competition) {
  const { me, entrants, status } = competition;
  if (!me || status !== "playing") return null;
  const own = ownTie(competition);
  if (!own) {
    const standing = me.score
      ? `You are ${ordinal(me.rank)} of ${number(entrants)}, with ${count(me.score, "point")}.`
      : "You have yet to score.";
    return `${standing} ${timeLeft(competition.closes_at)}`;
  }
  const { round, tie, side } = own;
  const name = roundName(competition, round);
  const rival = tie.players[1 - side]?.username;
  if (isKnockedOut(competition)) return `${name}: you are out.`;
  if (tie.decided_by) return `${name}: you have a walkover.`;
  if (!hasPassed(round.opens_at)) {
    return rival
      ? `${name} against ${rival}: it begins on ${when(round.opens_at)}.`
      : `${name}: you are through. It begins on ${when(round.opens_at)}.`;
  }
  if (!rival) return `${name}: it has begun, and your opponent will be known within the hour.`;
  const [ours, theirs] = [tie.scores[side] ?? 0, tie.scores[1 - side] ?? 0];
  const state = [
    `${name} against ${rival}: you trail ${ours} to ${theirs}.`,
    `${name} against ${rival}: you are level at ${ours}.`,
    `${name} against ${rival}: you lead ${ours} to ${theirs}.`,
  ][Math.sign(ours - theirs) + 1];
  return `${state} ${timeLeft(round.closes_at)}`;
}

/** @param {string} closesAt */
function timeLeft(closesAt) {
  const days = Math.ceil((Date.parse(closesAt) - now()) / DAY_MS);
  if (days < 1) return "The last scores are coming in.";
  return days === 1 ? "This is the last day." : `There are ${days} days left.`;
}
