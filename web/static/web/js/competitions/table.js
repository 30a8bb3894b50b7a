// A league's standings, with the points of a week of its days.

import { get, getNext } from "../api.js";
import { addDays } from "../boards/periods.js";
import { scorecard } from "../clubs/scorecard.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { task } from "../task.js";
import { dayRange } from "./words.js";

const DAYS_SHOWN = 7;

/**
 * @param {Api.Competition} league
 * @param {number} limit How many rows at first. The player's own is always among them.
 */
export async function leagueTable(league, limit) {
  let [page, { date: today }] = await Promise.all([
    get(`/competitions/${league.id}/standings?limit=${limit}`),
    get("/medal/today"),
  ]);
  if (!page.results.length) return h("p.quiet", t("Nobody has entered yet."));
  const rows = [...page.results];
  const { first_day, last_day } = league;
  const dates = Array.from({ length: league.days }, (_, index) => addDays(first_day, index));
  const reached = today > last_day ? dates.length : dates.indexOf(today) + 1;
  const latest = Math.max(0, reached - DAYS_SHOWN);
  let first = latest;

  const card = h("div");
  const range = h("span.quiet", { "aria-live": "polite" });
  /** @type {(label: string, days: number) => HTMLButtonElement} */
  const step = (label, days) =>
    button(label, () => {
      first = Math.max(0, Math.min(latest, first + days));
      draw();
    });
  const [earlier, later] = [step(t("Earlier"), -DAYS_SHOWN), step(t("Later"), DAYS_SHOWN)];
  const more = task(t("Show more"), async () => {
    page = await getNext({ ...page, next: page.next?.replace(/limit=\d+/, "limit=50") ?? null });
    const known = new Set(rows.map(({ player }) => player.id));
    rows.push(...page.results.filter(({ player }) => !known.has(player.id)));
    draw();
    if (!page.next) card.querySelector("div")?.focus({ preventScroll: true });
  });

  function draw() {
    const { me } = page;
    const own = me && !rows.some(({ player }) => player.id === me.player.id) ? [me] : [];
    const shown = dates.slice(first, first + DAYS_SHOWN);
    const ranked = [...rows, ...own].map((row) => (row.score ? row : { ...row, rank: null }));
    fill(card, scorecard(t("The standings"), ranked, shown, today));
    for (const { top } of league.status === "open" ? [] : league.knockouts) {
      if (top <= rows.length) card.querySelectorAll("tbody tr")[top - 1].classList.add("cut");
    }
    fill(range, dayRange({ first_day: shown[0], last_day: shown[shown.length - 1] }));
    earlier.disabled = first === 0;
    later.disabled = first === latest;
    if (!page.next) more.remove();
  }

  const table = h(
    "div.league",
    latest > 0 && h("div.day-steps", earlier, range, later),
    card,
    more,
  );
  draw();
  return table;
}
