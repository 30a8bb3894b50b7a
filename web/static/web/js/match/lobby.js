// An open match: who has joined, the invitation, and the wait for the start.

/** @import { Connection, Screen } from "./page.js" */

import { post } from "../api.js";
import { field } from "../common/forms.js";
import { button, fill, h } from "../dom.js";
import { plural, rich, t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { announce, copy } from "../messages.js";
import { calendarButton } from "../reminders/calendar.js";
import { session } from "../session.js";
import { playSound, soundSwitch } from "../sounds.js";
import { addressOf } from "../table/share.js";
import { task } from "../task.js";
import { counted, moment } from "../words.js";
import { allPlayersButton } from "./all-players.js";
import { countdownTo, onTicks } from "./clock.js";
import { HOW_IT_GOES } from "./commentary.js";
import { hostsPanel, organisesItsClub, removeButton, startButton } from "./hosting.js";
import { leaveButton } from "./leaving.js";
import { isBig, isMe, namesOf, nameTag, ownSeat, settingsOf } from "./players.js";

const NEWS_EVERY_MS = 3000;

/**
 * @param {Api.Match} opened
 * @param {Connection} connection
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function lobby(opened, connection, signal) {
  const { invite_code, starts_at, club } = opened;
  const heading = h("h2");
  const list = h("ul.lobby");
  const status = h("p");
  const start = startButton(opened, connection);
  const join = task(
    t("Join"),
    async () => connection.take(await post("/matches/join", { invite_code: invite_code ?? "" })),
    "primary",
  );
  const leaving = leaveButton(opened);
  const everyone = allPlayersButton(opened, (seats) => h("ul.lobby", seats.map(seatItem)));
  const hosting = hostsPanel(opened, connection);
  const greet = greeter(opened, signal);
  let latest = opened;
  let organiser = false;
  let listed = "";
  const manages = () => organiser || latest.host === session?.player.id;

  /** @param {Api.MatchPlayer} seat */
  const seatItem = (seat) =>
    h(
      "li",
      h("span", nameTag(seat), isHost(latest, seat) && h("span.quiet", " · ", t("host"))),
      manages() && !isMe(seat) && removeButton(latest, seat, connection),
    );

  /** @param {Api.Match} match */
  function update(match) {
    latest = match;
    fill(heading, counted.players(match.field.players));
    // A list that is drawn again loses the focus.
    const seats = JSON.stringify([match.players, match.host, organiser]);
    if (seats !== listed) fill(list, match.players.map(seatItem));
    listed = seats;
    fill(status, statusOf(match, manages()));
    start.hidden = hosting.hidden = !manages();
    start.classList.toggle("primary", !starts_at && match.field.players > 1);
    join.hidden = !match.may_join;
    leaving.hidden = !ownSeat(match);
    everyone.hidden = !isBig(match);
    greet(match);
  }

  organisesItsClub(opened).then((answer) => {
    organiser = answer;
    update(latest);
  });
  const element = page(
    h("bdi", opened.name ?? (starts_at ? t("Tee time") : t("On the first tee"))),
    settingsOf(opened),
    starts_at &&
      panel(
        null,
        h("p.big-countdown", rich("Starts in {time}", { time: countdownTo(starts_at, signal) })),
        h("p.quiet", moment(starts_at), club && [" · ", h("bdi", club.name)]),
        actions(calendarButton(opened)),
      ),
    h("section.panel", heading, actions(join, start, leaving), status, list, everyone),
    invite_code && invitePanel(invite_code, opened.reserved),
    hosting,
    panel(t("How it goes"), h("p", HOW_IT_GOES), soundSwitch()),
  );
  return { element, update };
}

/** @type {(match: Api.Match, seat: Api.MatchPlayer) => boolean} */
const isHost = ({ host }, { player }) => player?.id === host;

/** @type {(match: Api.Match, manages: boolean) => string} */
function statusOf(match, manages) {
  if (!ownSeat(match) && !match.may_join) {
    return match.reserved
      ? t("The seats are reserved for others. You can watch it here.")
      : t("There is no seat for you in this match, but you can watch it here.");
  }
  if (match.field.players < 2) return t("A match needs a second player.");
  if (match.starts_at) return t("It starts by itself.");
  if (manages) return t("Start when everyone is here.");
  const host = match.players.find((seat) => isHost(match, seat));
  return host
    ? t("{name} will start it.", { name: namesOf([host]) })
    : t("The host will start it.");
}

/** @type {(code: string, reserved: boolean) => HTMLElement} */
function invitePanel(code, reserved) {
  const address = addressOf(`#/join-match/${code}`);
  const shown = h("input", { readonly: true, value: address });
  shown.addEventListener("focus", () => shown.select());
  const who = reserved
    ? t("It admits only the members whose seats are reserved.")
    : t("Anyone who has it can play, with no account.");
  return panel(
    null,
    field(t("Invite link"), shown, who),
    actions(
      button(t("Copy link"), () => copy(address, t("The invite link is copied.")), "primary"),
    ),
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
    const grew = latest.field.players > told.field.players;
    told = latest;
    if (isBig(latest) ? !grew : !arrivals.length) return;
    toldAt = performance.now();
    announce(
      isBig(latest)
        ? plural("{n} player is here.", "{n} players are here.", latest.field.players)
        : plural("{names} joined.", "{names} joined.", arrivals.length, {
            names: namesOf(arrivals),
          }),
    );
    playSound("joined");
  }, signal);
  return (/** @type {Api.Match} */ match) => {
    latest = match;
  };
}
