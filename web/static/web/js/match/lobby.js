// An open match: who has joined, the invitation, and the wait for the start.

/** @import { Connection, Screen } from "./page.js" */

import { post } from "../api.js";
import { button, fill, h } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { announce, copy } from "../messages.js";
import { field } from "../shared/forms.js";
import { playSound, soundSwitch } from "../sounds.js";
import { addressOf } from "../table/share.js";
import { task } from "../task.js";
import { count, moment } from "../words.js";
import { countdownTo, onTicks } from "./clock.js";
import { HOW_IT_GOES } from "./commentary.js";
import { leaveButton } from "./leaving.js";
import { botChoices, isMe, namesOf, nameTag, ownSeat, settingsOf } from "./players.js";

const NEWS_EVERY_MS = 3000;

/**
 * @param {Api.Match} opened
 * @param {Connection} connection
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function lobby(opened, connection, signal) {
  const { id, invite_code, starts_at, club } = opened;
  const heading = h("h2");
  const list = h("ul.lobby");
  const status = h("p");
  const start = task(
    "Start the match",
    async () => connection.take(await post(`/matches/${id}/start`)),
    "primary",
  );
  const join = task(
    "Join",
    async () => connection.take(await post("/matches/join", { invite_code: invite_code ?? "" })),
    "primary",
  );
  const botButtons = botChoices().map(({ bot, name }) => {
    const add = async () => connection.take(await post(`/matches/${id}/bots`, { bot }));
    return Object.assign(task(name, add), { ariaLabel: `Add ${name} bot` });
  });
  const addBots = h("div.add-bots", h("p.quiet", "Add a bot"), actions(botButtons));
  const leaving = leaveButton(opened);
  const greet = greeter(opened, signal);

  /** @param {Api.Match} match */
  function update(match) {
    const host = match.players.find(({ player }) => player !== null && player.id === match.host);
    const hosting = host !== undefined && isMe(host);
    const alone = match.players.length < 2;
    fill(heading, count(match.players.length, "player"));
    fill(
      list,
      match.players.map((seat) =>
        h("li", nameTag(seat), seat === host && h("span.quiet", " · host")),
      ),
    );
    if (alone) fill(status, "A match needs a second player.");
    else if (hosting) fill(status, "Start when everyone is here.");
    else
      fill(
        status,
        starts_at || !host ? "It starts by itself." : `${namesOf([host])} will start it.`,
      );
    start.hidden = addBots.hidden = !hosting;
    start.classList.toggle("primary", !alone);
    join.hidden = ownSeat(match) !== undefined;
    leaving.hidden = !join.hidden;
    greet(match);
  }

  const element = page(
    starts_at ? "Tee time" : "On the first tee",
    settingsOf(opened),
    starts_at &&
      panel(
        null,
        h("p.big-countdown", "Starts in ", countdownTo(starts_at, signal)),
        h("p.quiet", moment(starts_at), club && [" · ", h("bdi", club.name)]),
      ),
    h("section.panel", heading, actions(start, join, leaving), status, list),
    invite_code && invitePanel(invite_code, addBots),
    panel("How it goes", h("p", HOW_IT_GOES), soundSwitch()),
  );
  return { element, update };
}

/** @type {(code: string, addBots: HTMLElement) => HTMLElement} */
function invitePanel(code, addBots) {
  const address = addressOf(`#/join-match/${code}`);
  const shown = h("input", { readonly: true, value: address });
  shown.addEventListener("focus", () => shown.select());
  return panel(
    null,
    field("Invite link", shown, "Anyone who has it can play, with no account."),
    actions(button("Copy link", () => copy(address, "The invite link is copied."), "primary")),
    addBots,
  );
}

/**
 * Returns a function that notes each snapshot. Arrivals are then told in batches, so that a crowd
 * does not flood a screen reader.
 * @param {Api.Match} opened
 * @param {AbortSignal} signal
 */
function greeter(opened, signal) {
  let told = opened;
  let latest = opened;
  let toldAt = -Infinity;
  onTicks(() => {
    if (latest === told || performance.now() - toldAt < NEWS_EVERY_MS) return;
    const known = new Set(told.players.map(({ player }) => player?.id));
    const arrivals = latest.players.filter(({ player }) => player && !known.has(player.id));
    told = latest;
    if (!arrivals.length) return;
    toldAt = performance.now();
    announce(`${namesOf(arrivals)} joined.`);
    playSound("joined");
  }, signal);
  return (/** @type {Api.Match} */ match) => {
    latest = match;
  };
}
