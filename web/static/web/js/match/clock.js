// A match's countdowns, by the server's time.

import { now } from "../api.js";
import { fill, h } from "../dom.js";
import { clock } from "../words.js";

const TICK_MS = 200;
// `now()` may be this far from the server's time, which is too coarse for a shot clock.
const COARSE_MS = 4000;
let offset = -Infinity;

/**
 * Learn the server's time from a snapshot. A snapshot can be late but never early, so the one that
 * puts the server furthest ahead is the most exact.
 * @param {Api.Match} match
 */
export function syncClock(match) {
  offset = Math.max(offset, Date.parse(match.now) - Date.now());
}

function serverTime() {
  if (Math.abs(Date.now() + offset - now()) > COARSE_MS) offset = now() - Date.now() - 1000;
  return Date.now() + offset;
}

/**
 * Negative once the time has passed.
 * @param {string} time
 */
export const secondsUntil = (time) => (Date.parse(time) - serverTime()) / 1000;

/**
 * Run `tick` now, and then several times a second until `signal` aborts.
 * @param {() => void} tick
 * @param {AbortSignal} signal
 */
export function onTicks(tick, signal) {
  const timer = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}

/**
 * @param {string} time
 * @param {AbortSignal} signal
 */
export function countdownTo(time, signal) {
  const element = h("b", { role: "timer" });
  onTicks(() => fill(element, clock(Math.max(0, Math.ceil(secondsUntil(time))))), signal);
  return element;
}
