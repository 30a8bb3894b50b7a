// Keeps a second press from landing on a control that has just appeared or moved under it.
//
// After each press we watch what the same press would hit. While that has only just changed, the
// same press is ignored. Moving the mouse, scrolling or pressing anything else ends the watch, so
// quick play is never held up. Two presses on one control are for that control to judge: see task.js.

const SETTLING_MS = 500;
const LOOK_EVERY_MS = 50;
/** Long enough for the slowest request to be answered. */
const WATCH_MS = 25000;
const MOUSE_REACH_PX = 6;
const FINGER_REACH_PX = 32;
// Not translated: a selector.
const CONTROLS = "a, button, input, label, select, summary";

/** @typedef {{key: string} | {x: number, y: number}} Press */

/** @type {Watch | null} */
let watch = null;
let reach = MOUSE_REACH_PX;

class Watch {
  #control;
  #changedAt = -Infinity;
  #timer;

  /** @param {Press} press */
  constructor(press) {
    this.press = press;
    this.#control = controlHitBy(press);
    const end = performance.now() + WATCH_MS;
    this.#timer = setInterval(
      () => (performance.now() < end ? this.#look() : stopWatching()),
      LOOK_EVERY_MS,
    );
  }

  #look() {
    const control = controlHitBy(this.press);
    if (control !== this.#control) this.#changedAt = performance.now();
    this.#control = control;
  }

  /** Whether a press now is too soon. If so the wait starts again, for a player who keeps pressing. */
  refuses() {
    this.#look();
    const tooSoon = this.#control !== null && performance.now() - this.#changedAt < SETTLING_MS;
    if (tooSoon) this.#changedAt = performance.now();
    return tooSoon;
  }

  stop() {
    clearInterval(this.#timer);
  }
}

/** @param {Press} press */
function controlHitBy(press) {
  if ("x" in press) return document.elementFromPoint(press.x, press.y)?.closest(CONTROLS) ?? null;
  if (press.key === "enter" || press.key === " ") {
    return document.activeElement?.closest("a, button, summary") ?? null;
  }
  return document.querySelector(`[aria-keyshortcuts="${CSS.escape(press.key)}" i]`);
}

/** @param {Press} press */
function repeatsLastPress(press) {
  const last = watch?.press;
  if (!last) return false;
  if ("key" in press) return "key" in last && last.key === press.key;
  return "x" in last && Math.hypot(press.x - last.x, press.y - last.y) <= reach;
}

function stopWatching() {
  watch?.stop();
  watch = null;
}

/**
 * @param {Event} event
 * @param {Press} press
 */
function judge(event, press) {
  if (repeatsLastPress(press) && watch?.refuses()) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  stopWatching();
  if (controlHitBy(press)) watch = new Watch(press);
}

/**
 * The key that was pressed, in lower case. Where the layout has no Latin letter or no digit on a
 * key, as a Russian or a French one does, it is the letter or digit of that key on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code = "" }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const letter = /^[ -~]$/.test(key) ? undefined : /^Key([A-Z])$/.exec(code)?.[1];
  return (digit ?? letter ?? key).toLowerCase();
}

export function guardAgainstSecondPresses() {
  const first = { capture: true };
  addEventListener("keydown", (event) => judge(event, { key: keyOf(event) }), first);
  addEventListener(
    "click",
    (event) => {
      // A click with no count was made by a key or by a script.
      if (event.detail) judge(event, { x: event.clientX, y: event.clientY });
    },
    first,
  );
  addEventListener("pointerdown", ({ pointerType }) => {
    reach = pointerType === "mouse" ? MOUSE_REACH_PX : FINGER_REACH_PX;
  });
  addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
    if (watch && "x" in watch.press && !repeatsLastPress({ x, y })) stopWatching();
  });
  // The browser cancels a touch when it turns into a scroll.
  for (const scrolling of ["wheel", "pointercancel"]) {
    addEventListener(scrolling, stopWatching, { passive: true });
  }
}
