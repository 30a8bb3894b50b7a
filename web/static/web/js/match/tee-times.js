// A club's matches, and the form that books one to start by itself.

/** @import { Submit } from "../common/forms.js" */

import { ApiError, get, now, post } from "../api.js";
import { form, option } from "../common/forms.js";
import { everyItem } from "../common/lists.js";
import { fill, h } from "../dom.js";
import { t } from "../language.js";
import { panel } from "../layout.js";
import { session } from "../session.js";
import { matchRow, soonestFirst, startOf } from "./match-list.js";
import { chosenSettings, nameField, settingsFields, startField } from "./setup.js";

const QUARTER_HOUR_MS = 15 * 60 * 1000;
const RESULTS_SHOWN = 3;
const REFRESH_MS = 10000;

/** @param {Api.Club} club */
const coming = async (club) =>
  everyItem(await get(`/clubs/${club.id}/matches?status=open,playing&limit=50`));

/** @param {Api.Club} club */
export async function teeTimesPanel(club) {
  async function fetchRows() {
    const results = get(`/clubs/${club.id}/matches?status=finished&limit=${RESULTS_SHOWN}`);
    return rowsOf(...(await Promise.all([coming(club), results])));
  }
  return panel(
    t("Tee times"),
    liveList(await fetchRows(), fetchRows),
    h("details", h("summary", t("Book a tee time")), bookingForm(club)),
  );
}

/**
 * @param {Api.Club} club
 * @param {{name: string, players: string[]}} [fixed] For a match whose players are known.
 */
export function bookingForm(club, fixed) {
  /** @type {Submit} */
  async function book(values, unanswered) {
    const start = new Date(values.starts_at);
    // An attempt whose answer was lost may have booked it already.
    const booked = (unanswered.length ? await coming(club) : []).find(
      (match) => match.host === session?.player.id && startOf(match) === start.getTime(),
    );
    const reserved = club.members.map(({ id }) => id).filter((id) => id in values);
    const wanted = {
      ...chosenSettings(values),
      name: values.name,
      club: club.id,
      starts_at: start.toISOString(),
      players: reserved.length ? reserved : undefined,
      ...fixed,
    };
    location.hash = `#/matches/${(booked ?? (await post("/matches", wanted))).id}`;
  }

  const quarterAfterNext = (Math.ceil(now() / QUARTER_HOUR_MS) + 1) * QUARTER_HOUR_MS;
  const fields = [
    !fixed && nameField(),
    startField(quarterAfterNext),
    settingsFields(),
    !fixed && seatsField(club),
  ];
  return form(fields, t("Book it"), book);
}

/** @param {Api.Club} club */
const seatsField = ({ members }) =>
  h(
    "details",
    h("summary", t("Reserve the seats")),
    h("p.quiet", t("Only those ticked can join, so tick yourself to play. With none, anyone can.")),
    h(
      "fieldset.long",
      { "aria-label": t("Reserved for") },
      members.map(({ id, username }) => option({ type: "checkbox", name: id }, h("bdi", username))),
    ),
  );

/**
 * A list that fetches its matches again for as long as it is on the page, and can be seen.
 * @param {Node[]} first
 * @param {() => Promise<Node[]>} fetchRows
 */
function liveList(first, fetchRows) {
  const list = h("div", first);
  async function refresh() {
    if (!list.isConnected) return;
    try {
      if (!document.hidden) replaceRows(list, await fetchRows());
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!error.temporary) return;
    }
    setTimeout(refresh, REFRESH_MS);
  }
  setTimeout(refresh, REFRESH_MS);
  return list;
}

/**
 * Rows that are the same are left alone, and a link that had the focus keeps it.
 * @param {HTMLElement} list
 * @param {Node[]} rows
 */
function replaceRows(list, rows) {
  if (h("div", rows).isEqualNode(list)) return;
  const focused = list.querySelector("a:focus")?.getAttribute("href");
  fill(list, rows);
  [...list.querySelectorAll("a")].find((link) => link.hash === focused)?.focus();
}

/** @type {(coming: Api.Match[], finished: Api.List<Api.Match>) => Node[]} */
function rowsOf(coming, finished) {
  const rows = h("ul.rows", [...soonestFirst(coming), ...finished.results].map(matchRow));
  if (coming.length) return [rows];
  return [
    h("p.quiet", t("None is booked. A tee time is a live match that starts by itself.")),
    rows,
  ];
}
