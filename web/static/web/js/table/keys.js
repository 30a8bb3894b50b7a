// The table's keyboard. The board is one tab stop, and the arrows move within it.

import { keyOf } from "../presses.js";

/** @typedef {{play(move: string): void, undo(): void, hint(): void, goOn(): void}} Commands */

/** @type {Record<string, "undo" | "hint" | "goOn">} */
const COMMANDS = { u: "undo", h: "hint", n: "goOn" };

/**
 * @param {HTMLElement[]} spots The columns' buttons and then the stock's.
 * @param {Commands} table
 * @param {AbortSignal} signal
 */
export function bindKeys(spots, table, signal) {
  const stock = spots.length - 1;
  let cursor = 0;
  let column = 0;

  /** @param {number} index */
  function moveCursor(index) {
    cursor = index;
    if (index !== stock) column = index;
    spots.forEach((spot, i) => {
      spot.tabIndex = i === cursor ? 0 : -1;
    });
  }

  /**
   * @param {string} key
   * @param {HTMLElement} target
   */
  function actionFor(key, target) {
    const onBoard = spots.includes(target);
    const nowhere = target.matches("body, main");
    const to = {
      arrowleft: (cursor + stock) % spots.length,
      arrowright: (cursor + 1) % spots.length,
      arrowup: column,
      arrowdown: stock,
    }[key];
    // The first sideways arrow only shows where the cursor is.
    if (to !== undefined) return () => spots[onBoard || key === "arrowdown" ? to : cursor].focus();
    if (key === "enter" || key === " ") {
      if (onBoard) return () => target.click();
      return nowhere && (() => spots[cursor].focus());
    }
    if (/^[1-7d]$/.test(key)) return () => table.play(key.toUpperCase());
    return COMMANDS[key] && (() => table[COMMANDS[key]]());
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    if (!(target instanceof HTMLElement)) return;
    if (ctrlKey || metaKey || altKey || target.closest("dialog, input, textarea, select")) return;
    const key = keyOf(event);
    const action = actionFor(key, target);
    if (!action) return;
    event.preventDefault();
    // A held key may walk or rewind, but must not run through the stock.
    if (!repeat || key === "u" || key.startsWith("arrow")) action();
  }

  moveCursor(0);
  spots.forEach((spot, i) => {
    spot.addEventListener("focus", () => moveCursor(i));
  });
  document.addEventListener("keydown", onKey, { signal });
}
