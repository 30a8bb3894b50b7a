// A board, by mode, period and club. The choices live in the address, so a view can be shared.

/** @import { Visit } from "../router.js" */

import { ApiError, explain, get } from "../api.js";
import { button, fill, h, link } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { announce } from "../messages.js";
import { allModes, isMode, isRanked, isShared, modeName } from "../modes.js";
import { setAddress } from "../router.js";
import { session } from "../session.js";
import { distributionChart } from "../table/distribution.js";
import { count, dayName, moment, number } from "../words.js";
import { signInLink } from "./account-fields.js";
import { boardTable } from "./board-table.js";
import { ownClubs } from "./clubs.js";
import { field, select } from "./forms.js";
import { paged } from "./lists.js";

/** @typedef {{mode: string, period: string, club: string, around: string}} View */

const DAYS = [
  ["today", "Today"],
  ["yesterday", "Yesterday"],
];
const SPANS = [
  ["week", "This week"],
  ["all", "All time"],
];
const PAGE_SIZE = 25;

/** @param {string} mode */
const usualPeriod = (mode) => (isShared(mode) ? "today" : "all");

/** @param {View} view */
const queryOf = ({ period, club, around }) =>
  new URLSearchParams({ period, ...(club && { club }), ...(around && { around }) });

/** @param {Visit} visit */
export async function leaderboardPage({ params: [mode], query, signal }) {
  if (!isMode(mode) || !isRanked(mode)) return null;
  let clubs = await ownClubs();
  /** @type {View} */
  const view = {
    mode,
    period: query.get("period") ?? usualPeriod(mode),
    club: query.get("club") ?? "",
    around: session && query.get("around") === "me" ? "me" : "",
  };
  const periodSlot = h("div.field");
  const clubSlot = h("div.field");
  const results = h("div.results");
  let newestLoad = 0;

  const day = h("input", { type: "date" });
  day.addEventListener("change", () => day.value && choose({ period: day.value }));
  const dayField = field("Day", day);

  function drawPeriods() {
    const dated = /^\d{4}-\d\d-\d\d$/.test(view.period);
    const periods = [...DAYS, ...(isShared(view.mode) ? [] : SPANS), ["date", "A chosen day"]];
    if (/^\d{4}-W\d\d$/.test(view.period)) periods.push([view.period, view.period]);
    if (dated) day.value = view.period;
    dayField.hidden = !dated;
    const menu = select(periods, dated ? "date" : view.period, (chosen) => {
      dayField.hidden = chosen !== "date";
      const period = dayField.hidden ? chosen : day.value;
      if (period) choose({ period });
    });
    fill(periodSlot, field("Period", menu));
  }

  function drawClubs() {
    const among = [["", "Everyone"], ...clubs.map(({ id, name }) => [id, name])];
    const menu = select(among, view.club, (club) => choose({ club }));
    fill(clubSlot, field("Among", menu));
    clubSlot.hidden = !clubs.length;
  }

  /** @param {string} chosen */
  function chooseMode(chosen) {
    const sameKind = isShared(chosen) === isShared(view.mode);
    choose({ mode: chosen, period: sameKind ? view.period : usualPeriod(chosen) });
    drawPeriods();
  }

  /** @param {Partial<View>} changes */
  async function choose(changes) {
    await show({ around: "", ...changes });
    announce(results.firstChild?.textContent ?? "");
  }

  /** @param {Partial<View>} changes */
  async function show(changes) {
    Object.assign(view, changes);
    setAddress(`#/boards/${view.mode}?${queryOf(view)}`);
    await load();
  }

  async function load() {
    const thisLoad = ++newestLoad;
    const content = await get(`/leaderboards/${view.mode}?${queryOf(view)}&limit=${PAGE_SIZE}`)
      .then((board) => standings(board, view.around !== "", jump))
      .catch(problem);
    if (thisLoad === newestLoad && !signal.aborted) fill(results, content);
  }

  /** @param {unknown} error */
  async function problem(error) {
    const status = error instanceof ApiError && error.status;
    if (view.club && (status === 404 || status === 401)) {
      clubs = await ownClubs().catch(() => clubs);
      if (!clubs.some(({ id }) => id === view.club)) {
        drawClubs();
        return outsideTheClub(() => choose({ club: "" }));
      }
    }
    return h("p", status === 404 ? "There is no such board." : explain(error));
  }

  /** Go to the player's own row, or from there back to the top. */
  async function jump() {
    const toTop = view.around !== "";
    if (toTop || !results.querySelector("tr.own")) await show({ around: toTop ? "" : "me" });
    const row = results.querySelector(toTop ? "tbody tr" : "tr.own");
    if (!(row instanceof HTMLElement)) return;
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }

  const modes = allModes()
    .filter((each) => isRanked(each.mode))
    .map((each) => [each.mode, modeName(each.mode)]);
  drawPeriods();
  drawClubs();
  await load();
  return page(
    "Leaderboards",
    "Equal scores share a rank. Speed never counts.",
    panel(
      null,
      actions(field("Game", select(modes, mode, chooseMode)), periodSlot, dayField, clubSlot),
    ),
    panel(null, results),
  );
}

/** @param {() => void} showEveryone */
const outsideTheClub = (showEveryone) => [
  h("p", "This is the board of a club that you are not in, or that has ended."),
  actions(button("Show everyone’s board", showEveryone, "primary"), signInLink("Sign in")),
];

/**
 * @param {Api.Board} board
 * @param {boolean} aroundMe
 * @param {() => void} jump
 */
async function standings(board, aroundMe, jump) {
  const period = /^\d{4}-\d\d-/.test(board.period) ? ` · ${dayName(board.period)}` : "";
  const title = h("h2", `${modeName(board.mode)}${period}`);
  if (board.voided) return [title, h("p", "This hole was withdrawn, so it has no board.")];
  if (!board.players) {
    const play = !board.final && actions(link("Be the first", `#/play/${board.mode}`, "primary"));
    return [title, h("p", "Nobody has a score here."), play];
  }

  const { me } = board;
  const { table, body, row } = boardTable(board);
  const more = await paged("board", body, board, row);
  const opensAt = isShared(board.mode) && !board.final && board.final_at;
  return [
    title,
    h("p", `${count(board.players, "player")}.`, me && ` Your rank is ${number(me.rank)}.`),
    distributionChart(board.distribution, me?.score, board.scoring === "points"),
    me && actions(button(aroundMe ? "Back to the top" : "Jump to me", jump)),
    table,
    more,
    opensAt && h("p.quiet", `Other players’ replays open on ${moment(opensAt)}.`),
  ];
}
