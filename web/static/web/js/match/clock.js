// A match's countdowns, by the server's time. They run on the monotonic clock, so that correcting
// the device's time does not move them.

import { fill, h } from "../dom.js";
import { LOCALE, listOf } from "../language.js";
import { clock } from "../words.js";

const TICK_MS = 200;
const HOUR_SECONDS = 3600;
let offset = -Infinity;

/**
 * Learn the server's time from a snapshot. A snapshot can be late but never early, so the one that
 * puts the server furthest ahead is the most exact. Nor can it be older than the request for it.
 * @param {Api.Match} match
 * @param {number} [askedAt] By `performance.now()`.
 */
export function syncClock(match, askedAt = -Infinity) {
  const taken = Date.parse(match.now);
  offset = Math.min(Math.max(offset, taken - performance.now()), taken - askedAt);
}

/**
 * Negative once the time has passed.
 * @param {string} time
 */
export const secondsUntil = (time) => (Date.parse(time) - performance.now() - offset) / 1000;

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
  onTicks(() => fill(element, timeLeft(Math.max(0, Math.ceil(secondsUntil(time))))), signal);
  return element;
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds < 24 * HOUR_SECONDS) return clock(seconds);
  const hours = Math.round(seconds / HOUR_SECONDS);
  const parts = Object.entries({ day: Math.floor(hours / 24), hour: hours % 24 })
    .filter(([, n]) => n > 0)
    .map(([unit, n]) => n.toLocaleString(LOCALE, { style: "unit", unit, unitDisplay: "long" }));
  return listOf(parts, "unit");
}
