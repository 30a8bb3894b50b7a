// A club's matches, and the form that books one to start by itself.

/** @import { Submit } from "../pages/forms.js" */

import { get, now, post } from "../api.js";
import { h } from "../dom.js";
import { panel } from "../layout.js";
import { field, form, input } from "../pages/forms.js";
import { isOver, matchRow } from "./match-list.js";
import { chosenSettings, settingsFields } from "./setup.js";

const QUARTER_HOUR_MS = 15 * 60 * 1000;
const RESULTS_SHOWN = 3;

/** @param {Api.Club} club */
export async function teeTimesPanel(club) {
  const matchesOfClub = async () => (await get(`/clubs/${club.id}/matches?limit=30`)).results;
  const matches = await matchesOfClub();
  const coming = matches.filter((match) => !isOver(match)).sort((a, b) => startOf(a) - startOf(b));
  const results = matches.filter(({ status }) => status === "finished").slice(0, RESULTS_SHOWN);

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
    !coming.length &&
      h("p.quiet", "None is booked. A tee time is a live match that starts by itself."),
    h("ul.rows", [...coming, ...results].map(matchRow)),
    h("details", h("summary", "Book a tee time"), form(fields, "Book it", book)),
  );
}

/** @param {Api.Match} match */
const startOf = (match) => Date.parse(match.starts_at ?? match.created_at);

/** The quarter hour after next, as a datetime-local input writes it. */
function suggestedStart() {
  const start = new Date((Math.ceil(now() / QUARTER_HOUR_MS) + 1) * QUARTER_HOUR_MS);
  const local = new Date(start.getTime() - start.getTimezoneOffset() * 60000);
  return local.toISOString().slice(0, "2027-01-05T12:00".length);
}
