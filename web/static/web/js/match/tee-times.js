// A club's matches, and the form that books one to start by itself.

/** @import { Submit } from "../shared/forms.js" */

import { ApiError, get, now, post } from "../api.js";
import { fill, h } from "../dom.js";
import { panel } from "../layout.js";
import { field, form, input } from "../shared/forms.js";
import { isOver, matchRow } from "./match-list.js";
import { chosenSettings, settingsFields } from "./setup.js";

const QUARTER_HOUR_MS = 15 * 60 * 1000;
const RESULTS_SHOWN = 3;
const REFRESH_MS = 10000;

/** @param {Api.Club} club */
export async function teeTimesPanel(club) {
  const matchesOfClub = async () => (await get(`/clubs/${club.id}/matches?limit=30`)).results;
  const list = liveList(await matchesOfClub(), matchesOfClub);

  /** @type {Submit} */
  async function book(values, unanswered) {
    const start = new Date(values.starts_at);
    // An attempt whose answer was lost may have booked it already.
    const booked = (unanswered.length ? await matchesOfClub() : []).find(
      (match) => match.status === "open" && startOf(match) === start.getTime(),
    );
    const wanted = { ...chosenSettings(values), club: club.id, starts_at: start.toISOString() };
    location.hash = `#/matches/${(booked ?? (await post("/matches", wanted))).id}`;
  }

  const when = input("starts_at", { type: "datetime-local", value: suggestedStart() });
  const fields = [field("Starts", when, "By this device’s clock."), settingsFields()];
  return panel(
    "Tee times",
    list,
    h("details", h("summary", "Book a tee time"), form(fields, "Book it", book)),
  );
}

/**
 * A list that fetches its matches again for as long as it is on the page, and can be seen.
 * @param {Api.Match[]} first
 * @param {() => Promise<Api.Match[]>} fetchMatches
 */
function liveList(first, fetchMatches) {
  const list = h("div", rowsOf(first));
  async function refresh() {
    if (!list.isConnected) return;
    try {
      if (!document.hidden) replaceRows(list, rowsOf(await fetchMatches()));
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

/** @param {Api.Match[]} matches */
function rowsOf(matches) {
  const coming = matches.filter((match) => !isOver(match)).sort((a, b) => startOf(a) - startOf(b));
  const results = matches.filter(({ status }) => status === "finished").slice(0, RESULTS_SHOWN);
  const rows = h("ul.rows", [...coming, ...results].map(matchRow));
  if (coming.length) return [rows];
  return [h("p.quiet", "None is booked. A tee time is a live match that starts by itself."), rows];
}

/** @param {Api.Match} match */
const startOf = (match) => Date.parse(match.starts_at ?? match.created_at);

/** The quarter hour after next, as a datetime-local input writes it. */
function suggestedStart() {
  const start = new Date((Math.ceil(now() / QUARTER_HOUR_MS) + 1) * QUARTER_HOUR_MS);
  const local = new Date(start.getTime() - start.getTimezoneOffset() * 60000);
  return local.toISOString().slice(0, "2027-01-05T12:00".length);
}
