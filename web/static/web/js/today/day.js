// The player's day: today's scores, the days before it, and the streak.
// It is read once a visit, kept on the device for when there is no connection, and told of new scores.

import { getIfPossible } from "../api.js";
import { currentPlayer, ownKey } from "../session.js";
import { read, write } from "../storage.js";

/** @typedef {"daily" | "medal"} Contest The modes that GET /me/days reports on. */
/** @typedef {Pick<Api.DayResult, "score" | "game"> & Partial<Api.DayResult>} Result */
/** @typedef {{period: string, rank: number, players: number, previous_rank?: number | null}} Week */

/** A whole week, and the day played before it. */
const DAYS_READ = 8;

/** Fires "change" on any news. */
export class Day extends EventTarget {
  #key = ownKey("day");
  /** @type {Api.Day[]} Newest first. */
  days = [];
  /** @type {Api.PublicPlayer | null} */
  profile = null;
  /** @type {Record<string, Result>} The best scores handed in from this device today. */
  #scores = {};
  /** @type {Record<string, Week | null>} The player's place in each contest's week. */
  weeks = {};

  /** @param {string} date */
  constructor(date) {
    super();
    this.date = date;
    const kept = read(this.#key);
    if (kept?.date === date) this.#scores = kept.scores;
  }

  async refresh() {
    const [days, profile] = await Promise.all([
      getIfPossible(`/me/days?to=${this.date}&limit=${DAYS_READ}`),
      getIfPossible(`/players/${currentPlayer().id}`),
    ]);
    if (!days) return;
    this.days = days.results;
    this.profile = profile;
    for (const mode of /** @type {Contest[]} */ (["daily", "medal"])) {
      const result = this.on(this.date)?.[mode];
      if (result) this.#scores[mode] = result;
      else delete this.#scores[mode];
    }
    this.#changed();
  }

  /** @param {string} date */
  on(date) {
    return this.days.find((day) => day.date === date);
  }

  /**
   * Today's best on a shared hole, if it has been finished.
   * @param {string} mode
   * @returns {Result | undefined}
   */
  resultOf(mode) {
    return this.#scores[mode];
  }

  /**
   * Whether a game that has just ended beats all of the player's others, on any day.
   * @param {Pick<Api.Game, "id" | "mode">} game
   * @param {number} strokes
   */
  isPersonalBest({ id, mode }, strokes) {
    const best = this.profile?.modes[mode].best ?? null;
    const playedBefore = this.days.some(({ date }) => date < this.date);
    if (best === null || !playedBefore || strokes >= best) return false;
    const today = this.resultOf(mode);
    return !today || today.game === id || strokes < today.score;
  }

  /** Whether either shared hole has been finished today. */
  get hasScore() {
    return Object.keys(this.#scores).length > 0;
  }

  /** The days running on which either shared hole was finished. */
  get streak() {
    if (!this.profile) return 0;
    const begunSince = !this.on(this.date) && this.hasScore;
    return this.profile.streak.current + Number(begunSince);
  }

  /** @param {Api.Game & Partial<Api.ScoredGame>} game One that has just been handed in. */
  noteScore({ id, mode, result, standing, week }) {
    if (!result) return;
    const before = this.#scores[mode];
    const best =
      before && before.score <= result.score ? before : { score: result.score, game: id };
    this.#scores[mode] = { ...best, rank: standing?.rank, players: standing?.players };
    this.weeks[mode] = week ?? null;
    this.#changed();
  }

  /** @param {Api.Board} board The day's, just read. */
  noteBoard({ mode, me, players }) {
    if (!this.#scores[mode] || !me) return;
    Object.assign(this.#scores[mode], { rank: me.rank, players });
    this.#changed();
  }

  #changed() {
    // A rank soon goes out of date, so only the scores are kept.
    const scores = Object.entries(this.#scores).map(([mode, { score, game }]) => [
      mode,
      { score, game },
    ]);
    write(this.#key, { date: this.date, scores: Object.fromEntries(scores) });
    this.dispatchEvent(new Event("change"));
  }
}
