// One hole as this device knows it. A move is stored here at once and reaches the server later.
//
// Where a deal may be played again (the daily and practice), a hole can outlast its game: going
// back from a finished line starts a new attempt, and so does a line that beats the one with which
// another device finished the game.

import { ApiError, request } from "../api.js";
import { t } from "../language.js";
import { acceptsOf, holesPath, isRanked, isSealed, isShared } from "../modes.js";
import { fingerprint, replay } from "../rules.js";
import { ownKey, session } from "../session.js";
import { read, write } from "../storage.js";

/** How long a move may wait to be saved, while the table is in sight. */
const SAVE_DELAY_MS = 15000;
const LONGEST_RETRY_MS = 30000;
const TOO_LATE = t("The hole had closed before the server could be reached.");

/**
 * @typedef {object} Stored
 * @property {Api.Game} game The server's last answer.
 * @property {string} moves The line on the table.
 * @property {string | null} sent A line that was sent and not acknowledged.
 * @property {boolean} signed The player has gone on from this hole of a round.
 * @property {boolean} newAttempt The line on the table is for a game that is yet to be started.
 * @property {boolean} startSent That game was asked for, and no answer came.
 * @property {string | null} owed The best finished line that was undone before it was handed in.
 * @property {Uncounted | null} uncounted
 * @property {boolean} [knowsStock] The player has seen cards of the stock before their turn.
 */
/** @typedef {{moves: string, reason: string, seen?: boolean}} Uncounted A line that cannot count. */

/** @type {(game: Api.Game) => Stored} */
const serversCopy = (game) => ({
  game,
  moves: game.moves,
  sent: null,
  signed: false,
  newAttempt: false,
  startSent: false,
  owed: null,
  uncounted: null,
});

/** Fires "change" on any news, and "replaced" first if another device's line took over. */
export class Hole extends EventTarget {
  #stored;
  #token = session?.token;
  /** @type {Promise<void> | null} */
  #sending = null;
  #timer = 0;
  #failures = 0;
  /** @type {{moves: string, game: Api.Game, position: import("../rules.js").Position} | null} */
  #replayed = null;

  /** @type {ApiError | null} Why the last request failed, until one succeeds. */
  trouble = null;

  /**
   * @param {Api.Game} game
   * @param {string} [id] The id of the hole's first game, which it keeps through later attempts.
   */
  constructor(game, id = game.id) {
    super();
    this.id = id;
    this.key = ownKey(`hole:${id}`);
    this.accepts = acceptsOf(game.rules);
    this.#stored = /** @type {Stored} */ ({ ...serversCopy(game), ...read(this.key) });
  }

  get game() {
    return this.#stored.game;
  }

  get moves() {
    return this.#stored.moves;
  }

  get uncounted() {
    return this.#stored.uncounted;
  }

  get knowsStock() {
    return this.#stored.knowsStock ?? false;
  }

  /** Whether `game` is an earlier attempt, because the server has yet to start this one. */
  get awaitsGame() {
    return this.#stored.newAttempt;
  }

  get status() {
    return this.awaitsGame ? "playing" : this.game.status;
  }

  get playing() {
    return this.status === "playing";
  }

  get position() {
    // Drawing a move asks for this many times. A sealed deal changes as its cards are shown.
    const { moves, game } = this;
    if (this.#replayed?.moves !== moves || this.#replayed.game !== game) {
      this.#replayed = { moves, game, position: this.positionAfter(moves) };
    }
    return this.#replayed.position;
  }

  get sealed() {
    return isSealed(this.game.mode);
  }

  /** Whether the same deal can have another attempt. */
  get repeatable() {
    const { mode } = this.game;
    return isShared(mode) ? !this.sealed : !isRanked(mode);
  }

  get awaitsScore() {
    return this.playing && this.position.over && (!this.game.round || this.#stored.signed);
  }

  /** Whether this attempt is over for good. */
  get locked() {
    return !this.playing || this.awaitsScore;
  }

  get unsent() {
    const unsaved = this.moves !== this.game.moves || this.#stored.sent !== null;
    return this.playing && (unsaved || this.awaitsScore || this.awaitsGame);
  }

  /** @param {string} moves */
  positionAfter(moves) {
    return replay(this.game.deal, this.accepts, moves);
  }

  /**
   * Put another line on the table. On a locked hole, which must be repeatable, that begins a new
   * attempt, and the finished one stands.
   * @param {string} moves
   */
  setMoves(moves) {
    const attempt = this.locked && { newAttempt: true, owed: this.#bestUnsent(), uncounted: null };
    const tookTurnBack = this.positionAfter(moves).stockLeft > this.position.stockLeft;
    this.#update({ moves, ...attempt, ...(tookTurnBack && { knowsStock: true }) });
    const { over, waste } = this.position;
    // A new attempt is started at once, because the day may be about to close.
    if (attempt || over || waste === null) this.send();
    else this.#timer ||= setTimeout(() => this.send(), SAVE_DELAY_MS);
  }

  /** Hand in a round's hole, which until now could be undone. */
  sign() {
    this.#update({ signed: true });
    this.send();
  }

  /** Drop an unfinished attempt that the server never heard of, so that it is not resumed. */
  abandon() {
    if (this.awaitsGame && !this.#bestUnsent()) this.#update(serversCopy(this.game));
  }

  /** The player has been through this deal in another game, or in a replay. */
  markStockKnown() {
    if (!this.knowsStock) this.#update({ knowsStock: true });
  }

  /** The player has been told of the line that could not count. */
  markUncountedSeen() {
    if (this.uncounted) this.#update({ uncounted: { ...this.uncounted, seen: true } });
  }

  /**
   * Take in the server's copy. Its line wins only if someone else has changed it.
   * @param {Api.Game} game
   */
  merge(game) {
    if (game.id !== this.game.id || this.game.status !== "playing") return;
    if (game.status !== "playing") return this.#mergeEnded(game);
    if (game.version < this.game.version) return;
    const ours = game.version === this.game.version || game.moves === this.#stored.sent;
    const ahead = this.unsent && this.moves.startsWith(game.moves);
    const finishedHere = (this.awaitsScore && !this.sealed) || this.awaitsGame;
    if (ours || ahead || finishedHere) this.#update({ game });
    else this.#takeOver(serversCopy(game));
  }

  /** Take in what another tab has stored. */
  reread() {
    const stored = read(this.key);
    if (stored) this.#takeOver(stored, false);
  }

  /** Bring the server up to date. Requests go one at a time, so a second call joins the first. */
  send() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
    });
    return this.#sending;
  }

  async #sendAll() {
    if (!this.unsent) return;
    try {
      while (this.unsent && this.#token === session?.token) {
        await (this.game.status === "playing" ? this.#sendLine() : this.#startAttempt());
      }
      this.trouble = null;
      this.#failures = 0;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble = error;
      if (error.temporary) {
        const backoff = Math.min(1000 * 2 ** this.#failures++, LONGEST_RETRY_MS);
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.send(), Math.max(backoff, 1000 * error.retryAfter));
      }
    }
    this.dispatchEvent(new Event("change"));
  }

  async #sendLine() {
    const { owed, sent } = this.#stored;
    // A line whose answer was lost may have been stored, so it goes again before any newer one.
    const moves = owed ?? sent ?? this.moves;
    const scoring = owed !== null || (this.awaitsScore && moves === this.moves);
    const { id, version } = this.game;
    const finished = { moves, ...(this.knowsStock && { knew_stock: true }) };
    this.#update({ sent: moves });
    try {
      const game = scoring
        ? await request("POST", `/games/${id}/score`, finished, this.#token)
        : await request("PUT", `/games/${id}/moves`, { moves, version }, this.#token);
      const paid = scoring && this.#stored.owed === moves;
      this.#update({ game, sent: null, ...(paid && { owed: null }) });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const game = await request("GET", `/games/${id}`, undefined, this.#token);
      if (error.code === "conflict" || game.status !== "playing") {
        this.#update({ sent: null });
        return this.merge(game);
      }
      this.#giveWayTo(game, error.message);
      // The server's own line, refused again, would go round for ever.
      if (game.moves === moves) throw error;
    }
  }

  async #startAttempt() {
    const { mode, date } = this.game;
    try {
      const game = date
        ? await request("POST", `${holesPath(mode)}/${date}/games`, undefined, this.#token)
        : await this.#startOwnDeal();
      // The answer can be an attempt that another device has begun.
      if (this.#bestUnsent() || this.moves.startsWith(game.moves)) {
        this.#update({ game, newAttempt: this.#stored.owed !== null, startSent: false });
      } else this.#takeOver(serversCopy(game));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.#giveWayTo(this.game, error.code === "closed" ? TOO_LATE : error.message);
    }
  }

  /** The server starts a game each time it is asked, so look first for one whose answer was lost. */
  async #startOwnDeal() {
    const { mode, rules, deal, scoring } = this.game;
    if (this.#stored.startSent) {
      const path = /** @type {const} */ (`/me/games?mode=${mode}&status=playing`);
      const { results } = await request("GET", path, undefined, this.#token);
      const started = results.find(
        (game) => game.moves === "" && fingerprint(game) === fingerprint(this.game),
      );
      if (started) return started;
    }
    this.#update({ startSent: true });
    return request("POST", "/games", { mode, rules, deal, scoring }, this.#token);
  }

  /** @param {Api.Game} game This hole's game, which ended without this device. */
  #mergeEnded(game) {
    if (!game.result) return this.#giveWayTo(game, TOO_LATE);
    const { strokes } = game.result;
    /** @param {string | null} line */
    const beatsIt = (line) => line !== null && this.positionAfter(line).strokes < strokes;
    if (this.awaitsGame || (this.repeatable && beatsIt(this.#bestUnsent()))) {
      const owed = beatsIt(this.#stored.owed) ? this.#stored.owed : null;
      this.#update({ game, sent: null, newAttempt: true, owed });
    } else this.#giveWayTo(game, t("The game had already been finished on another screen."));
  }

  /** The best finished line that the server has not acknowledged, if there is one. */
  #bestUnsent() {
    const { owed } = this.#stored;
    if (!this.playing || !this.position.over) return owed;
    const owedIsBetter = owed !== null && this.positionAfter(owed).strokes <= this.position.strokes;
    return owedIsBetter ? owed : this.moves;
  }

  /**
   * Show the server's game. If that loses a finished line, keep the line and the reason.
   * @param {Api.Game} game
   * @param {string} reason
   */
  #giveWayTo(game, reason) {
    const moves = this.#bestUnsent();
    const counted = game.status === "finished" && game.moves === moves;
    const stored = {
      ...serversCopy(game),
      uncounted: moves && !counted ? { moves, reason } : null,
    };
    if (game.status === "expired" || this.awaitsGame) this.#update(stored);
    else this.#takeOver(stored);
  }

  /** @param {Stored} stored What another screen has made of this hole. */
  #takeOver(stored, store = true) {
    const replaced = stored.moves !== this.moves;
    this.#stored = stored;
    if (store) write(this.key, stored);
    if (replaced) this.dispatchEvent(new Event("replaced"));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Partial<Stored>} changes */
  #update(changes) {
    write(this.key, Object.assign(this.#stored, changes));
    this.dispatchEvent(new Event("change"));
  }
}

/** @type {(error: unknown) => error is ApiError} */
const isRefusal = (error) => error instanceof ApiError && [409, 422].includes(error.status);
