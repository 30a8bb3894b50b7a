// The place on Today for a player's competitions. Anyone who is in none fetches nothing for it.

import { fill, h } from "../dom.js";
import { loadStylesheet } from "../loading.js";
import { ownKey, session } from "../session.js";
import { read } from "../storage.js";

/** @import { Day } from "./day.js" */

/** @type {WeakMap<Day, {medal?: string, box: HTMLElement}>} */
const drawn = new WeakMap();

/**
 * The day's card is drawn many times, but only a finished Medal changes what is at stake.
 * @param {Day} day
 */
export function stakesOf(day) {
  const medal = day.resultOf("medal")?.game;
  const before = drawn.get(day);
  const box = before && before.medal === medal ? before.box : stakes();
  drawn.set(day, { medal, box });
  return box;
}

export function stakes() {
  const box = h("div.stakes", { hidden: true });
  async function show() {
    await loadStylesheet("competitions");
    const { atStake } = await import("../competitions/at-stake.js");
    const lines = await atStake();
    fill(box, lines).hidden = lines.length === 0;
  }
  const isCompeting = () => session && (session.player.competing || read(ownKey("competitions")));
  const showIfCompeting = () => isCompeting() && show().catch(console.debug);
  // The account is fetched after the first page is drawn, and may bring the news.
  if (!showIfCompeting()) addEventListener("sessionchange", showIfCompeting, { once: true });
  return box;
}
