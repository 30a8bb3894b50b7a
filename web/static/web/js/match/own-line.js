// The player's own line in one hole of a match. A play shows at once and is saved straight away,
// because the saved line is the one that stands when the clock ends. Only the server adds a turn.

import { ApiError, post, request } from "../api.js";
import { acceptsOf } from "../modes.js";
import { replay, TURN } from "../rules.js";

const RETRY_MS = 1000;

/** @param {string} moves */
const turnsIn = (moves) => moves.split(TURN).length - 1;

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(match: Api.Match) => void} onSnapshot Gets the answer to saying ready.
 * @property {() => Promise<unknown>} onStale Fetches the snapshot, since the server has moved on.
 */

export class OwnLine {
  #game;
  #listener;
  #retrying = true;
  #confirmedReady = false;
  #sending = false;

  /** Whether the player has committed to this run, though the server may not know it yet. */
  ready = false;
  /** Whether the last card turned before the server had the whole of the run on the table. */
  overtaken = false;
  /** @type {ApiError | null} Why the last request failed, until one succeeds. */
  trouble = null;

  /**
   * @param {Api.Game} game
   * @param {Listener} listener
   */
  constructor(game, listener) {
    this.#game = game;
    this.#listener = listener;
    this.moves = game.moves;
    this.accepts = acceptsOf(game.rules);
  }

  get position() {
    return replay(this.#game.deal, this.accepts, this.moves);
  }

  get finished() {
    return this.#game.status !== "playing";
  }

  get locked() {
    return this.ready || this.finished;
  }

  get canUndo() {
    return !this.locked && this.moves !== "" && !this.moves.endsWith(TURN);
  }

  get #unsent() {
    if (this.finished || this.#confirmedReady) return false;
    return this.ready || this.moves !== this.#game.moves || this.trouble !== null;
  }

  /** @param {string} moves */
  setMoves(moves) {
    this.moves = moves;
    this.overtaken = false;
    this.#send();
  }

  sayReady() {
    this.ready = true;
    this.overtaken = false;
    this.#send();
  }

  /** Once the table is left, what is waiting is still sent, but a failure is the end of it. */
  stopRetrying() {
    this.#retrying = false;
  }

  /**
   * Take in the server's copy. The run on the table survives unless a card has turned, or another
   * screen has committed to a run, or has changed it while this one had nothing to save.
   * @param {Api.Game} game
   * @param {boolean} ready
   */
  merge(game, ready) {
    if (game.version < this.#game.version) return;
    const turned = turnsIn(game.moves) > turnsIn(this.moves);
    const settled = turned || ready || game.status !== "playing";
    if (turned) this.overtaken = !game.moves.startsWith(this.moves + TURN);
    if (settled || !(this.#unsent || this.#sending)) this.moves = game.moves;
    if (settled) {
      this.ready = this.#confirmedReady = ready;
      this.trouble = null;
    }
    this.#game = game;
  }

  /** Requests go one at a time, so that they cannot arrive out of order. */
  async #send() {
    this.#listener.onChange();
    if (this.#sending) return;
    this.#sending = true;
    try {
      while (this.#unsent && (this.#retrying || !this.trouble)) {
        const { version } = this.#game;
        await this.#sendLine().catch((error) => this.#recover(error, version));
        this.#listener.onChange();
      }
    } finally {
      this.#sending = false;
    }
  }

  async #sendLine() {
    const { moves, ready } = this;
    const { id } = this.#game;
    if (ready) {
      const match = await post(`/games/${id}/ready`, { moves });
      // If the card has turned meanwhile, the new run has not been committed to.
      if (turnsIn(moves) === turnsIn(this.moves)) this.#confirmedReady = true;
      this.#listener.onSnapshot(match);
    } else {
      const game = await request("PUT", `/games/${id}/moves`, { moves });
      const current = game.version >= this.#game.version && turnsIn(moves) === turnsIn(this.moves);
      if (current) this.#game = game;
    }
    this.trouble = null;
  }

  /**
   * @param {unknown} error
   * @param {number} refusedVersion The game's version when the request was sent.
   */
  async #recover(error, refusedVersion) {
    if (!(error instanceof ApiError)) throw error;
    if (error.temporary) {
      this.trouble = error;
      this.#listener.onChange();
      const delay = Math.max(RETRY_MS, 1000 * error.retryAfter);
      await new Promise((resolve) => setTimeout(resolve, delay));
      return;
    }
    await this.#listener.onStale();
    this.trouble = null;
    // With nothing new from the server, sending the same line again would go round for ever.
    if (this.#game.version === refusedVersion && this.#unsent) {
      this.moves = this.#game.moves;
      this.ready = false;
    }
  }
}
