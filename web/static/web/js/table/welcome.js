// Today's welcome to a player who has been here before: yesterday's results, the week, and the Medal.

import { getIfPossible } from "../api.js";
import { fill, h, isPresent, link, sprite } from "../dom.js";
import { currentPlayer } from "../session.js";
import { count, number, ordinal } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @typedef {"daily" | "medal"} Contest The modes that GET /me/days reports on. */

/** @type {[Contest, string][]} */
const CONTESTS = [
  ["medal", "Medal"],
  ["daily", "Daily"],
];

/** @param {string} date */
const dayBefore = (date) => new Date(Date.parse(date) - 86400000).toISOString().slice(0, 10);

/** @param {{rank: number | null, players: number}} standing */
export const place = ({ rank, players }) => `${ordinal(rank ?? 0)} of ${number(players)}`;

/** @param {Api.DayResult | null | undefined} result */
const isWin = (result) => result?.final && result.rank === 1 && result.players > 1;

export const medalInvitation = () =>
  link([sprite("medal"), "Play today’s Medal"], "#/play/medal", "invitation");

export class Welcome {
  #today;
  element = h("section.panel.welcome", { hidden: true, tabindex: -1, "aria-label": "Your days" });
  /** On a narrow screen the panel is below the cards, and this leads to it. */
  pointer = h("button.pointer", { type: "button", onclick: () => this.element.focus() }, "More");

  /** @param {Api.Hole} day */
  constructor(day) {
    this.#today = day.date;
  }

  /**
   * Fill the panel. Resolves to a greeting for the message line, if the player has come back.
   * @returns {Promise<string | null>}
   */
  async refresh() {
    const days = (await getIfPossible(`/me/days?to=${this.#today}&limit=2`))?.results;
    if (!days?.length) return null;
    const [profile, ...weeks] = await Promise.all([
      getIfPossible(`/players/${currentPlayer().id}`),
      ...CONTESTS.map(([mode]) => getIfPossible(`/leaderboards/${mode}?period=week&limit=1`)),
    ]);
    const returning = days.some(({ date }) => date < this.#today);
    const yesterday = days.find(({ date }) => date === dayBefore(this.#today));
    const titles = (profile?.honours ?? []).filter((won) => won.last_day === yesterday?.date);
    const playedMedal = days.some(({ date, medal }) => date === this.#today && medal);

    const results = CONTESTS.map(([mode, name]) => resultRow(name, yesterday?.[mode]));
    const standings = CONTESTS.map(([mode, name], i) =>
      weekRow(name, weeks[i], profile?.modes[mode]?.days?.streak.current),
    );
    fill(
      this.element,
      h("h2", returning ? "Welcome back" : "Your week"),
      titles.map((won) => h("p.win", sprite("cup"), championText(won))),
      section("Yesterday", results),
      section("This week", standings),
      !playedMedal && medalInvitation(),
    );
    this.element.hidden = false;
    if (!returning) return null;
    return titles.length ? championText(titles[0]) : greeting(yesterday);
  }
}

/** @param {Api.Day | undefined} yesterday */
function greeting(yesterday) {
  if (isWin(yesterday?.medal)) return "You won yesterday’s Medal!";
  if (isWin(yesterday?.daily)) return "You came top yesterday!";
  const result = [yesterday?.medal, yesterday?.daily].find((each) => each?.final && each.rank);
  return result ? `You came ${place(result)} yesterday.` : "Welcome back!";
}

/** @param {{mode: string, period: string}} honour */
function championText({ mode, period }) {
  const name = CONTESTS.find(([contest]) => contest === mode)?.[1];
  return `You are last ${period.includes("W") ? "week" : "month"}’s ${name} champion!`;
}

/** @type {(title: string, rows: (HTMLElement | null)[]) => Child} */
const section = (title, rows) => rows.some(isPresent) && [h("h3", title), h("ul", rows)];

/** @type {(name: string, result: Api.DayResult | null | undefined) => HTMLElement | null} */
function resultRow(name, result) {
  if (!result) return null;
  const { score, final, voided, game } = result;
  const outcome = voided ? "withdrawn" : `${place(result)}${final ? "" : " so far"}`;
  const label = final ? "Review" : "Replay";
  return h(
    isWin(result) ? "li.win" : "li",
    h("span", h("b", `${name}: ${outcome}`), h("span.quiet", count(score, "stroke"))),
    isWin(result) && sprite("cup"),
    h("a", { href: `#/games/${game}`, "aria-label": `${label}: yesterday’s ${name}` }, label),
  );
}

/** @type {(name: string, board: Api.Board | null, streak?: number) => HTMLElement | null} */
function weekRow(name, board, streak) {
  if (!board?.me) return null;
  const { me, players, mode } = board;
  const note = `${count(me.score, "point")}${streak ? ` · streak of ${count(streak, "day")}` : ""}`;
  const href = `#/boards/${mode}?period=week`;
  return h(
    "li",
    h("span", h("b", `${name}: ${place({ ...me, players })}`), h("span.quiet", note)),
    h("a", { href, "aria-label": `Table: this week’s ${name}` }, "Table"),
  );
}
