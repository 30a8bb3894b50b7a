// The sky above the table: which hole this is, the score so far, the timer and the countdown.

import { now } from "../api.js";
import { everySecond, fill, h } from "../dom.js";
import { figures, sky } from "../layout.js";
import { holePar, inPoints, modeName, modeOf, rulesName } from "../modes.js";
import { ownKey } from "../session.js";
import { read, write } from "../storage.js";
import { againstPar, clock, number } from "../words.js";

export function holeTitle({ hole: { game }, day }) {
  if (day) return `${game.mode === "medal" ? "Medal" : "Hole"} No. ${day.number}`;
  return game.round ? `Hole ${game.hole} of ${modeOf(game.mode).holes}` : modeName(game.mode);
}

/** The time until the next shared hole, which turns into a link to it. */
export function countdown(day, signal) {
  const element = h("span.countdown", { title: "Time until the next hole" });
  function tick() {
    const seconds = Math.ceil((Date.parse(day.closes_at) - now()) / 1000);
    if (seconds > 0) fill(element, `Next in ${clock(seconds)}`);
    else if (!element.querySelector("a")) {
      // The Medal has one attempt, so its link stops at the tee.
      const href = day.mode === "medal" ? `#/play/medal?after=${day.date}` : "#/new/daily";
      fill(element, h("a", { href }, "New hole"));
    }
  }
  tick();
  everySecond(tick, signal);
  return element;
}

export class Heading {
  #hole;
  #key;
  #seconds;
  #score = h("span");
  #time = h("span", { role: "timer" });

  constructor(seat, signal) {
    const { hole, day, round } = seat;
    const { id, mode, rules, moves, result } = hole.game;
    this.#hole = hole;
    this.#key = ownKey(`timer:${mode}`);
    const timer = read(this.#key);
    // Null until the first action. A game begun on another device is timed from here on.
    this.#seconds = timer?.id === id ? timer.seconds : (result?.seconds ?? (moves ? 0 : null));

    const par = !inPoints(mode) && `Par ${holePar(mode)} · `;
    const total = round?.holes.length ? `Round: ${againstPar(round.to_par)}` : null;
    this.element = sky(
      h(
        "div",
        h("h1", holeTitle(seat)),
        h("p", par, day ? countdown(day, signal) : (total ?? rulesName(rules))),
      ),
      figures([
        [inPoints(mode) ? "Points" : "Strokes", this.#score],
        ["Time", this.#time],
      ]),
    );
    everySecond(() => this.#tick(), signal);
  }

  startTimer() {
    if (this.#seconds === null) this.#setTimer(0);
  }

  #tick() {
    const stopped = document.hidden || this.#hole.locked || this.#hole.position.over;
    if (this.#seconds !== null && !stopped) this.#setTimer(this.#seconds + 1);
  }

  #setTimer(seconds) {
    this.#seconds = seconds;
    write(this.#key, { id: this.#hole.game.id, seconds });
    fill(this.#time, clock(seconds));
  }

  draw({ points, strokes }) {
    fill(this.#score, number(inPoints(this.#hole.game.mode) ? points : strokes));
    fill(this.#time, clock(this.#seconds ?? 0));
  }
}
