// The place on Today for a player's competitions. Anyone who is in none fetches nothing for it.

import { fill, h } from "../dom.js";
import { loadStylesheet } from "../loading.js";
import { session } from "../session.js";

export function stakes() {
  const box = h("div.stakes", { hidden: true });
  const isCompeting = () => session && "competing" in session.player && session.player.competing;
  async function show() {
    await loadStylesheet("competitions");
    const { atStake } = await import("../competitions/at-stake.js");
    fill(box, await atStake()).hidden = false;
  }
  const showIfCompeting = () => isCompeting() && show().catch(console.debug);
  // The account is fetched after the first page is drawn, and may bring the news.
  if (!showIfCompeting()) addEventListener("sessionchange", showIfCompeting, { once: true });
  return box;
}
