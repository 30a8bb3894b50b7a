// The sky above the table: which hole this is, the score so far, and the timer.

import { everySecond, fill, h } from "../dom.js";
import { number, rich, t } from "../language.js";
import { figures, sky } from "../layout.js";
import { holePar, isSealed, modeName, modeOf, rulesName } from "../modes.js";
import { ownKey } from "../session.js";
import { read, write } from "../storage.js";
import { character, dayTitle, hasClosed } from "../today/holes.js";
import { againstPar, clock, dayName } from "../words.js";
import { beatsRecord, isOwn, playsForPoints, recordToBeat, scoreOf } from "./verdict.js";

/** @import { Seat } from "./seat.js" */

/** @param {Seat} seat */
export function holeTitle({ hole: { game }, day, origin }) {
  if (day) return dayTitle(day);
  if (origin?.challenge) return t("Challenge");
  return game.round
    ? t("Hole {hole} of {holes}", { hole: game.hole ?? 1, holes: modeOf(game.mode).holes })
    : modeName(game.mode);
}

/**
 * The number on the mascot's flag.
 * @param {Seat} seat
 */
export const flagNumber = ({ hole, day, origin }) =>
  (day ?? origin?.day)?.number ?? hole.game.hole ?? 1;

/** @type {(day: Api.Hole, seat: Seat) => import("../dom.js").Child} */
function daySubtitle(day, { hole, today }) {
  // A sealed hole has one attempt, so its link stops at the tee.
  const href = `#/${isSealed(day.mode) ? "play" : "new"}/${day.mode}`;
  if (hasClosed(day)) return [dayName(day.date), " · ", h("a", { href }, t("New hole"))];
  const best = hole.playing && !day.voided && today?.resultOf(day.mode);
  return best ? t("Your best today: {score}", { score: best.score }) : character(day);
}

/** @param {Seat} seat */
function subtitle(seat) {
  if (seat.day) return daySubtitle(seat.day, seat);
  const { hole, round, origin } = seat;
  const { mode, rules } = hole.game;
  const { challenge, day } = origin ?? {};
  if (challenge) {
    const { player, score } = challenge;
    if (isOwn(challenge)) return t("Beat your {score}", { score });
    return rich("Beat {name}’s {score}", { name: h("bdi", player.username), score });
  }
  if (day) return `${dayTitle(day)} · ${dayName(day.date)}`;
  if (!playsForPoints(seat)) {
    const total = round?.holes.length
      ? t("Round: {score}", { score: againstPar(round.to_par) })
      : null;
    return `${t("Par {par}", { par: holePar(mode) })} · ${total ?? rulesName(rules)}`;
  }
  const record = recordToBeat(seat);
  if (record === null) return rulesName(rules);
  return beatsRecord(seat)
    ? h("b", t("Past your best of {score}!", { score: record }))
    : t("Your best: {score}", { score: record });
}

export class Heading {
  #seat;
  #timerKey;
  /** @type {number | null} Null until the first action. */
  #seconds;
  #subtitle = h("p.subtitle");
  #score = h("span");
  #time = h("span", { role: "timer" });

  /**
   * @param {Seat} seat
   * @param {AbortSignal} signal
   */
  constructor(seat, signal) {
    const { hole } = seat;
    const { mode, result } = hole.game;
    this.#seat = seat;
    this.#timerKey = ownKey(`timer:${mode}`);
    const timer = read(this.#timerKey);
    // A game begun on another device is timed from here on.
    this.#seconds = timer?.id === hole.id ? timer.seconds : (result?.seconds ?? 0);
    if (!hole.moves) this.#seconds = null;

    this.element = sky(
      h("div", h("h1", holeTitle(seat)), this.#subtitle),
      figures([
        [playsForPoints(seat) ? t("Points") : t("Cards left"), this.#score],
        [t("Time"), this.#time],
      ]),
    );
    everySecond(() => this.#tick(), signal);
  }

  startTimer() {
    if (this.#seconds === null) this.#setTimer(0);
  }

  resetTimer() {
    this.#setTimer(null);
  }

  #tick() {
    const { hole } = this.#seat;
    const stopped = document.hidden || hole.locked || hole.position.over;
    if (this.#seconds !== null && !stopped) this.#setTimer(this.#seconds + 1);
  }

  /** @param {number | null} seconds */
  #setTimer(seconds) {
    this.#seconds = seconds;
    write(this.#timerKey, { id: this.#seat.hole.id, seconds });
    fill(this.#time, clock(seconds ?? 0));
  }

  /** @param {boolean} pointAtScore */
  draw(pointAtScore) {
    const seat = this.#seat;
    const words = h("span", subtitle(seat));
    // Its link keeps the focus for as long as the words stay the same.
    if (words.textContent !== this.#subtitle.textContent) fill(this.#subtitle, words);
    fill(this.#score, number(playsForPoints(seat) ? scoreOf(seat) : seat.hole.position.cardsLeft));
    this.#score.classList.toggle("pointed-at", pointAtScore);
    fill(this.#time, clock(this.#seconds ?? 0));
  }
}
