// The wait for a quick match's rival.

/** @import { Connection, Screen } from "./page.js" */

import { ApiError, post, request } from "../api.js";
import { fill, h, link } from "../dom.js";
import { rich, t } from "../language.js";
import { actions, mascot, page, panel, signpost } from "../layout.js";
import { lookForStarts } from "../match-starts.js";
import { announce, notify } from "../messages.js";
import { redirect } from "../router.js";
import { soundSwitch } from "../sounds.js";
import { task } from "../task.js";
import { clock } from "../words.js";
import { onTicks, secondsUntil } from "./clock.js";
import { HOW_IT_GOES } from "./commentary.js";
import { settingsOf } from "./players.js";

// The server ends a wait that is not renewed.
const RENEW_MS = 45000;
const OFFER = t("Nobody has come yet. You can keep waiting, or play a bot, which is not rated.");

/** It never concedes: it is refused if a rival has just arrived. */
const endSearch = () => request("DELETE", "/matches/quick");

/**
 * @param {Api.Match} match
 * @param {Connection} connection
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function waitingRoom(match, connection, signal) {
  const playBot = async () =>
    connection.take(await post(`/matches/${match.id}/bots`, { bot: "regular" }));
  const waited = h("b", { role: "timer" });
  const offer = panel(null, h("p", OFFER), actions(task(t("Play a bot"), playBot, "primary")));
  offer.hidden = true;
  onTicks(() => {
    fill(waited, clock(Math.max(0, Math.floor(-secondsUntil(match.created_at)))));
    if (!offer.hidden || !match.bot_offer_at || secondsUntil(match.bot_offer_at) > 0) return;
    offer.hidden = false;
    announce(OFFER);
  }, signal);

  let left = false;
  async function leave() {
    try {
      await endSearch();
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      notify(t("A rival has just arrived, so the match is on."));
      return connection.refresh();
    }
    left = true;
    return redirect("#/matches");
  }

  const renew = () => post("/matches/quick").then(connection.take, console.debug);
  const renewal = setInterval(renew, RENEW_MS);
  signal.addEventListener("abort", () => {
    clearInterval(renewal);
    // Someone who has gone to another page would be paired without knowing, and lose.
    if (!left && !location.hash.startsWith("#/matches/")) endSearch().catch(lookForStarts);
  });

  const element = page(
    t("Quick match"),
    settingsOf(match),
    h(
      "section.panel.signpost",
      mascot("?"),
      h("p.big-countdown", rich("Looking for a rival {time}", { time: waited })),
      actions(task(t("Leave"), leave), soundSwitch()),
    ),
    offer,
    panel(t("How it goes"), h("p", HOW_IT_GOES)),
  );
  return { element, update() {} };
}

/**
 * The page renews its search for as long as it is open, so time alone never ends one.
 * @param {boolean} lostTouch
 * @returns {Screen}
 */
export function searchEnded(lostTouch) {
  const again = async () => redirect(`#/matches/${(await post("/matches/quick")).id}`);
  const element = signpost(
    t("The search has stopped"),
    lostTouch
      ? t("The connection was lost while you waited. Your rating has not changed.")
      : t("A search lasts only while its page is open. Your rating has not changed."),
    task(t("Search again"), again, "primary"),
    link(t("All matches"), "#/matches"),
  );
  return { element, update() {} };
}
