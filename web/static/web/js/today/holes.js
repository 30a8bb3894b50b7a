// What is said of a shared hole.

import { now } from "../api.js";
import { everySecond, fill, h } from "../dom.js";
import { t } from "../language.js";
import { isSealed } from "../modes.js";
import { clock } from "../words.js";

export const WITHDRAWN = t(
  "This hole has been withdrawn. It has no board, and your streak is safe.",
);

/** @type {Record<string, string>} The bare words would be taken for the modes Easy and Hard. */
const DIFFICULTIES = { easy: t("Easy deal"), medium: t("Medium deal"), hard: t("Hard deal") };

/** @param {Pick<Api.Hole, "mode" | "number">} hole */
export const dayTitle = ({ mode, number }) =>
  isSealed(mode)
    ? t("Medal No. {number}", { number: String(number) })
    : t("Hole No. {number}", { number: String(number) });

/**
 * Whether it is too late to start a game.
 * @param {Api.Hole} hole
 */
export const hasClosed = (hole) => Date.parse(hole.closes_at) <= now();

/**
 * Whether it is too late to hand one in.
 * @param {Api.Hole} hole
 */
export const isFinal = (hole) => Date.parse(hole.final_at) <= now();

/**
 * What sets this hole apart from the others, in a few words.
 * @param {Api.Hole} hole
 */
export function character({ voided, title, par, difficulty }) {
  if (voided) return t("Withdrawn");
  return [
    title ? h("bdi.hole-title", title) : t("Par {par}", { par }),
    " · ",
    DIFFICULTIES[difficulty],
  ];
}

/**
 * The time until the next holes, which turns into a link to them.
 * @param {Api.Hole} hole
 * @param {AbortSignal} signal
 */
export function countdown(hole, signal) {
  const element = h("span.countdown");
  function tick() {
    const seconds = Math.ceil((Date.parse(hole.closes_at) - now()) / 1000);
    if (seconds > 0) fill(element, t("New holes in {time}", { time: clock(seconds) }));
    else if (!element.querySelector("a")) fill(element, h("a", { href: "#/" }, t("New hole")));
  }
  tick();
  everySecond(tick, signal);
  return element;
}
