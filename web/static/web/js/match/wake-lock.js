// Keeps a phone's screen from sleeping under a running clock.

import { onTicks } from "./clock.js";

/**
 * @param {() => boolean} isNeeded
 * @param {AbortSignal} signal
 */
export function keepScreenAwake(isNeeded, signal) {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let lock;

  function release() {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
  // The browser takes the lock away from a hidden page, and may refuse it to save the battery.
  document.addEventListener("visibilitychange", release, { signal });
  signal.addEventListener("abort", release);
  onTicks(() => {
    if (document.hidden || !isNeeded()) return release();
    // Plain HTTP has no wake locks.
    lock ??= navigator.wakeLock?.request("screen").catch(console.debug);
  }, signal);
}
