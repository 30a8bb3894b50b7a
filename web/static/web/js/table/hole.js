// One game as this device knows it. A move is stored here at once and reaches the server later.

import { request } from "../api.js";
import { acceptsOf } from "../modes.js";
import { replay, TURN } from "../rules.js";
import { ownKey, session } from "../session.js";
import { read, write } from "../storage.js";

const SAVE_DELAY_MS = 500;
const LONGEST_RETRY_MS = 30000;

/** Fires "change" on any news, and "replaced" first if another device's line took over. */
export class Hole extends EventTarget {
  // game: the server's last answer. moves: the line on the table.
  // sent: a line that was sent and not acknowledged. signed: the player has gone on, in a round.
  #record;
  #token = session.token;
  #sending = null;
  #timer;
  #failures = 0;

  /** Why the last request failed, until one succeeds. */
  trouble = null;

  constructor(game) {
    super();
    this.key = ownKey(`hole:${game.id}`);
    this.accepts = acceptsOf(game.rules);
    this.#record = read(this.key) ?? { game, moves: game.moves, sent: null, signed: false };
  }

  get game() {
    return this.#record.game;
  }

  get moves() {
    return this.#record.moves;
  }

  get position() {
    return replay(this.game.deal, this.accepts, this.moves);
  }

  get sealed() {
    return this.game.mode === "medal";
  }

  get playing() {
    return this.game.status === "playing";
  }

  get awaitsScore() {
    return this.playing && this.position.over && (!this.game.round || this.#record.signed);
  }

  get locked() {
    return !this.playing || this.awaitsScore;
  }

  get unsent() {
    const unsaved = this.moves !== this.game.moves || this.#record.sent !== null;
    return this.playing && (unsaved || this.awaitsScore);
  }

  get canUndo() {
    return !this.locked && this.moves !== "" && !(this.sealed && this.moves.endsWith(TURN));
  }

  /** Put another line on the table. */
  setMoves(moves) {
    this.#update({ moves });
    clearTimeout(this.#timer);
    if (this.awaitsScore || this.position.waste === null) this.send();
    else this.#timer = setTimeout(() => this.send(), SAVE_DELAY_MS);
  }

  /** Hand in a round's hole, which until now could be undone. */
  sign() {
    this.#update({ signed: true });
    this.send();
  }

  /** Take in the server's copy. Its line wins only if someone else has changed it. */
  merge(game) {
    if (game.status === "playing" && (!this.playing || game.version < this.game.version)) return;
    const ours = game.version === this.game.version || game.moves === this.#record.sent;
    const ahead = this.unsent && this.moves.startsWith(game.moves);
    const finishedHere = this.awaitsScore && !this.sealed;
    if (game.status === "playing" && (ours || ahead || finishedHere)) this.#update({ game });
    else this.#replace({ game, moves: game.moves, sent: null, signed: false });
  }

  /** Take in what another tab has stored. */
  reread() {
    const record = read(this.key);
    if (record) this.#replace(record, false);
  }

  /** Bring the server up to date. Requests go one at a time, so a second call joins the first. */
  send() {
    clearTimeout(this.#timer);
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
    });
    return this.#sending;
  }

  async #sendAll() {
    if (!this.unsent) return;
    try {
      while (this.unsent && this.#token === session?.token) await this.#sendLine();
      this.trouble = null;
      this.#failures = 0;
    } catch (error) {
      this.trouble = error;
      if (error.temporary) {
        const backoff = Math.min(1000 * 2 ** this.#failures++, LONGEST_RETRY_MS);
        this.#timer = setTimeout(() => this.send(), Math.max(backoff, 1000 * error.retryAfter));
      }
    }
    this.dispatchEvent(new Event("change"));
  }

  async #sendLine() {
    // A line whose answer was lost may have been stored, so it goes again before any newer one.
    const moves = this.#record.sent ?? this.moves;
    const scoring = this.awaitsScore && moves === this.moves;
    const { id, version } = this.game;
    const call = (method, route, body) =>
      request(method, `/games/${id}${route}`, body, this.#token);
    this.#update({ sent: moves });
    try {
      const game = scoring
        ? await call("POST", "/score", { moves })
        : await call("PUT", "/moves", { moves, version });
      this.#update({ game, sent: null });
    } catch (error) {
      if (error.status !== 409 && error.status !== 422) throw error;
      const game = await call("GET", "");
      if (error.code === "conflict") {
        this.#update({ sent: null });
        return this.merge(game);
      }
      this.#replace({ game, moves: game.moves, sent: null, signed: false });
      // The server's own line, refused again, would go round for ever.
      if (this.playing && game.moves === moves) throw error;
    }
  }

  #replace(record, store = true) {
    const replaced = record.moves !== this.moves && record.game.status !== "expired";
    this.#record = record;
    if (store) write(this.key, record);
    if (replaced) this.dispatchEvent(new Event("replaced"));
    this.dispatchEvent(new Event("change"));
  }

  #update(changes) {
    write(this.key, Object.assign(this.#record, changes));
    this.dispatchEvent(new Event("change"));
  }
}
