// A newcomer's first hole teaches the play, the turn and the score, each when it first matters.

import { now } from "../api.js";
import { plural, sentences, t } from "../language.js";
import { holePar } from "../modes.js";
import { TURN } from "../rules.js";
import { currentPlayer } from "../session.js";
import { read, write } from "../storage.js";
import { rankName } from "../words.js";
import { playsForPoints } from "./verdict.js";

/** @import { Seat } from "./seat.js" */
/** @typedef {{topic: string, text: string, marked?: string}} Lesson `marked` is a move to point at. */

const NEWCOMER_MS = 24 * 60 * 60 * 1000;

export class Lessons {
  #seat;
  /** @type {Lesson | null} */
  #current = null;
  /** @type {string | null} The line that the current lesson is about. */
  #moves = null;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    const newcomer = now() - Date.parse(currentPlayer().joined_at) < NEWCOMER_MS;
    // Pointing at a card is too much like a hint for a sealed hole.
    this.teaching = newcomer && !seat.hole.sealed;
  }

  /** The lesson for the position on the table, if any. One is learnt when the player moves on. */
  current() {
    const { hole } = this.#seat;
    if (!this.teaching || hole.moves === this.#moves) return this.#current;
    /** @type {string[]} */
    const learnt = read("lessons") ?? [];
    if (this.#current) {
      learnt.push(this.#current.topic);
      write("lessons", learnt);
    }
    this.#moves = hole.moves;
    this.#current = this.#relevant().find(({ topic }) => !learnt.includes(topic)) ?? null;
    return this.#current;
  }

  /** @returns {Lesson[]} */
  #relevant() {
    const { position, moves, game } = this.#seat.hole;
    const { waste, legalMoves, stockLeft } = position;
    if (position.over || waste === null) return [];
    const playable = legalMoves.replace(TURN, "").at(0);
    const byTouch = matchMedia("(pointer: coarse)").matches;
    const rank = rankName(waste[0]);
    const play = sentences(
      t("Clear the columns!"),
      byTouch
        ? t("Tap a ringed card: it is one rank above or below the {rank} on the waste.", { rank })
        : t("Click a ringed card: it is one rank above or below the {rank} on the waste.", {
            rank,
          }),
    );
    const turn = sentences(
      byTouch
        ? t("Nothing plays, so tap the stock to turn a new card.")
        : t("Nothing plays, so click the stock to turn a new card."),
      plural(
        "You have {n} turn left to clear the columns.",
        "You have {n} turns left to clear the columns.",
        stockLeft,
      ),
    );
    const score = playsForPoints(this.#seat)
      ? t("Each card that you play scores 10 points, and your longest run earns a bonus.")
      : t(
          "Each card left in the columns is a stroke, so play all you can. Low wins, and par is {par}.",
          { par: holePar(game.mode) },
        );
    const hasPlayed = moves.replaceAll(TURN, "") !== "";
    return [
      playable
        ? { topic: "play", text: play, marked: playable }
        : { topic: "turn", text: turn, marked: TURN },
      ...(hasPlayed ? [{ topic: "score", text: score }] : []),
    ];
  }
}
