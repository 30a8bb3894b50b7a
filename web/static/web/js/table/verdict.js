// How a score is counted, and what is said of it at the end of a hole.

import { now } from "../api.js";
import { h } from "../dom.js";
import { number, plural, rich, sentences, t } from "../language.js";
import { holePar, inPoints, modeName } from "../modes.js";
import { session } from "../session.js";
import { isStored } from "../storage.js";
import { WITHDRAWN } from "../today/holes.js";
import { counted, dayName, moment } from "../words.js";

/** @import { Hole } from "./hole.js" */
/** @import { Challenge } from "./practice.js" */
/** @import { Seat } from "./seat.js" */

/** In cards. */
const SO_CLOSE = 3;
const FINE_RUN = 5;

/**
 * Practice is, on a deal that came from a game for points.
 * @param {Seat} seat
 */
export const playsForPoints = ({ hole: { game } }) =>
  game.scoring === "points" || inPoints(game.mode);

/** @param {Seat} seat */
export function scoreOf(seat) {
  const { points, strokes } = seat.hole.position;
  return playsForPoints(seat) ? points : strokes;
}

/** @param {Seat} seat */
export const finishedRound = ({ round }) => (round?.status === "finished" ? round : null);

/** @type {(score: number, isPoints: boolean) => string} */
const scoreInWords = (score, isPoints) =>
  isPoints ? counted.points(score) : counted.strokes(score);

/** @param {number} difference */
function parInWords(difference) {
  if (difference === 0) return t("level par");
  const n = Math.abs(difference);
  return difference < 0 ? t("{n} under par", { n }) : t("{n} over par", { n });
}

/**
 * The score, and how it stands against par if it has one.
 * @param {Seat} seat
 */
export function scoreParts(seat) {
  const round = finishedRound(seat);
  if (round) return [counted.strokes(round.total), parInWords(round.to_par)];
  const score = scoreOf(seat);
  if (playsForPoints(seat)) return [counted.points(score)];
  return [counted.strokes(score), parInWords(score - holePar(seat.hole.game.mode))];
}

/**
 * The player's best in this mode before this game or round, if they have one.
 * @param {Seat} seat
 */
export const recordToBeat = ({ hole, records }) => records?.[hole.game.mode]?.best ?? null;

/** @param {Seat} seat */
export function beatsRecord(seat) {
  const { hole, today } = seat;
  if (today) return !hole.uncounted && today.isPersonalBest(hole.game, hole.position.strokes);
  const record = recordToBeat(seat);
  if (record === null || seat.hole.uncounted) return false;
  if (!seat.round) return scoreOf(seat) > record;
  return finishedRound(seat) !== null && seat.round.total < record;
}

/**
 * How far the player is ahead of the challenge's score: negative if behind.
 * @type {(seat: Seat, challenge: Challenge) => number}
 */
const lead = (seat, { score }) => (scoreOf(seat) - score) * (playsForPoints(seat) ? 1 : -1);

/** @param {Challenge} challenge */
export const isOwn = ({ player }) => player.id === session?.player.id;

/**
 * Whether the end of the hole calls for confetti.
 * @param {Seat} seat
 */
export function isTriumph(seat) {
  const challenge = seat.origin?.challenge;
  if (challenge) return lead(seat, challenge) > 0;
  return beatsRecord(seat) || (seat.hole.position.cleared && !finishedRound(seat));
}

const PERSONAL_BEST = t("A personal best! You have never taken fewer strokes.");
export const PERFECT = t("A perfect hole! Nobody could have done better.");

/** @type {(strokes: number, best: number | null | undefined) => string} */
export function clearPraise(strokes, best) {
  if (strokes === best) return PERFECT;
  if (typeof best !== "number") return t("Cleared! Every column is empty.");
  return plural(
    "Cleared! The best possible here is {n} stroke.",
    "Cleared! The best possible here is {n} strokes.",
    best,
  );
}

/**
 * The best thing to be said of a hole as it ends.
 * @param {Seat} seat
 */
export function praise(seat) {
  const { hole, day, today, round, origin } = seat;
  const { cleared, cardsLeft, strokes, longestRun } = hole.position;
  if (hole.status === "expired") return t("It was not handed in before the day ended.");
  if (today && strokes !== day?.best_score && beatsRecord(seat)) return PERSONAL_BEST;
  if (!today && beatsRecord(seat))
    return t("A new best! Your old one was {score}.", { score: recordToBeat(seat) ?? 0 });
  if (round) {
    return finishedRound(seat) ? t("Round complete!") : t("You can still undo, until you go on.");
  }
  if (origin?.challenge) return challengeOutcome(seat, origin.challenge);
  const best = today?.resultOf(hole.game.mode)?.score ?? strokes;
  if (best < strokes)
    return plural(
      "Your best today, {n} stroke, still stands.",
      "Your best today, {n} strokes, still stands.",
      best,
    );
  if (cleared) return clearPraise(strokes, day?.best_score);
  if (cardsLeft <= SO_CLOSE) return t("So close to a clear!");
  if (longestRun >= FINE_RUN)
    return plural("A fine run of {n} card!", "A fine run of {n} cards!", longestRun);
  return t("Each card left in the columns is a stroke.");
}

/** @type {(seat: Seat, challenge: Challenge) => string} */
function challengeOutcome(seat, challenge) {
  const margin = lead(seat, challenge);
  const by = number(Math.abs(margin));
  const theirs = scoreInWords(challenge.score, playsForPoints(seat));
  if (margin === 0) return t("All square, at {score} each.", { score: theirs });
  return margin > 0
    ? t("Won by {margin}! You had {score} to beat.", { margin: by, score: theirs })
    : t("Lost by {margin}. You had {score} to beat.", { margin: by, score: theirs });
}

/**
 * The message line's welcome to a deal that came from somewhere.
 * @param {Seat} seat
 */
export function introduction(seat) {
  const { day, origin } = seat;
  if (day?.voided) return WITHDRAWN;
  if (origin?.offline) return t("You are offline, so this deal may not be winnable.");
  const challenge = origin?.challenge;
  if (!challenge) return null;
  const score = scoreInWords(challenge.score, playsForPoints(seat));
  if (isOwn(challenge)) return t("You scored {score} on this deal.", { score });
  return rich("{name} scored {score} on this deal.", {
    name: h("bdi", challenge.player.username),
    score,
  });
}

/**
 * What becomes of a score that is waiting for a connection, and by when.
 * @param {Seat} seat
 */
export function waitingText({ hole, day }) {
  const kept = isStored(hole.key)
    ? t("Your score is kept on this device, and will be sent when it returns.")
    : t("Your score is lost if you close this tab, and will be sent when it returns.");
  // A new attempt has to be started before the day ends. One already begun has a little longer.
  const deadline = hole.awaitsGame ? day?.closes_at : day?.final_at;
  if (deadline && Date.parse(deadline) <= now()) {
    return t(
      "The server is out of reach, and this hole closed on {time}. Your score counts only if it arrived before then.",
      { time: moment(deadline) },
    );
  }
  const limit =
    deadline && t("It counts only if it arrives by {time}.", { time: moment(deadline) });
  return sentences(t("The server is out of reach."), kept, limit);
}

/** @param {Hole} hole */
export function uncountedText(hole) {
  if (!hole.uncounted) return "";
  const { mode, date } = hole.game;
  const { points, strokes } = hole.positionAfter(hole.uncounted.moves);
  const score = scoreInWords(inPoints(mode) ? points : strokes, inPoints(mode));
  const where = date ? `${modeName(mode)}, ${dayName(date)}` : modeName(mode);
  return sentences(
    t("Your score of {score} ({game}) did not count.", { score, game: where }),
    hole.uncounted.reason,
  );
}
