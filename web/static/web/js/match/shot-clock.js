// The shot clock, as a figure and a draining bar. It warns a player who has yet to say ready.

import { fill, h, setVars } from "../dom.js";
import { plural } from "../language.js";
import { announce } from "../messages.js";
import { playSound } from "../sounds.js";
import { secondsUntil } from "./clock.js";

const LONGEST_WARNING_SECONDS = 5;

export class ShotClock {
  figure = h("span.shot-clock", { role: "timer" });
  bar = h("div.shot-bar");
  /** @type {number | null} */
  #shown = null;
  /** @type {string | null} The deadline that a screen reader has been warned of. */
  #warnedOf = null;

  /**
   * @param {Api.Match} match
   * @param {boolean} waitingForMe
   */
  draw({ turns_at, turned, seconds }, waitingForMe) {
    const left = turns_at ? Math.max(0, secondsUntil(turns_at)) : 0;
    const whole = Math.ceil(left);
    const warnAt = Math.min(LONGEST_WARNING_SECONDS, Math.floor(seconds / 2));
    const urgent = waitingForMe && whole <= warnAt;
    // A hole's first card gets double the time.
    setVars(this.bar, { left: Math.min(1, left / (turned ? seconds : 2 * seconds)) });
    for (const part of [this.figure, this.bar]) part.classList.toggle("urgent", urgent);
    if (whole === this.#shown) return;
    this.#shown = whole;
    fill(this.figure, whole);
    if (!urgent || whole === 0) return;
    playSound("tick");
    if (this.#warnedOf !== turns_at)
      announce(plural("{n} second left.", "{n} seconds left.", whole));
    this.#warnedOf = turns_at;
  }
}
