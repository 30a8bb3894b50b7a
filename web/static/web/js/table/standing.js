// What the server makes of a finished hole or round: the lower half of the result banner.

import { getIfPossible, post } from "../api.js";
import { h } from "../dom.js";
import { figures } from "../layout.js";
import { inPoints, isRanked } from "../modes.js";
import { count, number, ordinal } from "../words.js";
import { bestFigure } from "./best.js";
import { distributionChart } from "./distribution.js";
import { boardPath } from "./panels.js";
import { beatsRecord, isOwn, playsForPoints, recordToBeat, scoreOf } from "./verdict.js";
import { medalInvitation, place } from "./welcome.js";

/** @import { Seat } from "./seat.js" */
/**
 * What Share adds to a score. The stock's luck is left out, because it would give the stock away.
 * @typedef {{rank?: string | false | null, streak?: number, givenAway?: number}} Boasts
 */

/** An analysis costs the server a second, which is wasted on a player who goes straight on. */
const LINGER_MS = 1500;

export class Standing {
  #seat;
  /** @type {string | null} A game that was already scored when the table was laid. */
  #scoredEarlier;
  /** @type {Boasts} */
  boasts = {};

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    this.#scoredEarlier = seat.hole.playing ? null : seat.hole.game.id;
  }

  /** Each request is for an extra, so the result stands if any of them fails. */
  async load() {
    const seat = this.#seat;
    const { hole, day, round, origin } = seat;
    const game = /** @type {Api.Game & Partial<Api.ScoredGame>} */ (hole.game);
    const [board, statistics, days, week] = await Promise.all([
      isRanked(game.mode) ? getIfPossible(`/leaderboards/${boardPath(game)}&limit=1`) : null,
      day && getIfPossible("/me/stats"),
      day && !hole.sealed ? getIfPossible(`/me/days?from=${day.date}`) : null,
      day && this.#week(game),
    ]);
    // The board's figures are fresher, but the answer to the score had a rank too.
    const me = board ? board.me && { ...board.me, players: board.players } : game.standing;
    const rank = me && `${number(me.rank)} of ${number(me.players)}`;
    const streak = statistics?.modes[game.mode]?.days?.streak.current;
    const medalAwaits = days?.results.every(({ medal }) => !medal);
    const bettered = me && me.score !== (round ? round.total : scoreOf(seat));
    this.boasts = { rank: !bettered && rank, streak };

    const challenge = origin?.challenge;
    const sender = challenge && (isOwn(challenge) ? "Before" : h("bdi", challenge.player.username));
    return {
      figures: figures([
        challenge && ["You", number(scoreOf(seat))],
        challenge && [sender, number(challenge.score)],
        me && ["Rank", rank],
        bettered && ["Your best", number(me.score)],
        beatsRecord(seat) && ["Old best", number(recordToBeat(seat) ?? 0)],
        ["Best possible", bestPossible(seat)],
        streak !== undefined && ["Streak", count(streak, "day")],
        !round && !challenge && streak === undefined && ["Longest run", hole.position.longestRun],
      ]),
      extras: [
        week &&
          h(
            "p.week",
            h("a", { href: `#/boards/${game.mode}?period=${week.period}` }, "This week"),
            `: ${weekText(week)}`,
          ),
        medalAwaits && medalInvitation(),
        board !== null &&
          board.players > 0 &&
          distributionChart(board.distribution, me?.score, inPoints(game.mode)),
        board?.voided && h("p.quiet", "This hole was withdrawn, so it has no board."),
      ],
      spoken: [rank && `Rank ${rank}.`, week && `This week: ${weekText(week)}`],
    };
  }

  /** The coach judges single holes that are played for strokes. */
  get isCoached() {
    return !this.#seat.round && !playsForPoints(this.#seat);
  }

  /**
   * The coach's verdict, or null if the server cannot give it now.
   * @param {AbortSignal} signal
   */
  async coachsVerdict(signal) {
    const { id } = this.#seat.hole.game;
    await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    if (signal.aborted) return null;
    try {
      const { fetchAnalysis, verdictOf } = await import("../coach/coaching.js");
      const analysis = await fetchAnalysis(id, signal);
      if (signal.aborted) return null;
      this.boasts.givenAway = analysis.given_away;
      return verdictOf(analysis);
    } catch {
      return null;
    }
  }

  /**
   * The week's table comes with the answer to a score. Sending a score again changes nothing, and
   * gets a fresh answer.
   * @param {Api.Game & Partial<Api.ScoredGame>} game
   */
  async #week({ id, moves, week }) {
    if (week !== undefined && id !== this.#scoredEarlier) return week;
    return (await post(`/games/${id}/score`, { moves }).catch(() => null))?.week;
  }
}

/** @param {Api.WeekStanding} week */
function weekText(week) {
  const { points, gained, rank, previous_rank: before } = week;
  const counted = gained < points ? ` (${number(gained)} more for your best five days)` : "";
  const climb = before !== null && before > rank ? `, up from ${ordinal(before)}` : "";
  return `today earns ${count(points, "point")}${counted}. You are ${place(week)}${climb}.`;
}

/** @param {Seat} seat */
function bestPossible(seat) {
  const { hole, day, round, origin } = seat;
  if (day) return day.best_score === null ? "Sealed" : number(day.best_score);
  if (!playsForPoints(seat)) return bestFigure(round?.holes ?? [hole.game]);
  // The server holds a challenge as practice, so it is the sender's game that is solved for points.
  return bestFigure([{ id: origin?.challenge?.game ?? hole.game.id }], "best_points");
}
