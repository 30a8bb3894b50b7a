// A board, by mode, period and club. The choices live in the address, so a view can be shared.

import { get } from "../api.js";
import { button, fill, h, link, sprite } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { announce } from "../messages.js";
import { allModes, inPoints, isRanked, isShared, modeName, modeOf } from "../modes.js";
import { setAddress } from "../router.js";
import { session } from "../session.js";
import { distributionChart } from "../table/distribution.js";
import { count, dayName, moment, number } from "../words.js";
import { field, select } from "./forms.js";
import { paged } from "./lists.js";

const DAYS = [
  ["today", "Today"],
  ["yesterday", "Yesterday"],
];
const SPANS = [
  ["week", "This week"],
  ["all", "All time"],
];
const PAGE_SIZE = 25;

export async function leaderboardPage({ params: [mode], query, signal }) {
  if (!modeOf(mode) || !isRanked(mode)) return null;
  const clubs = session ? (await get("/clubs?limit=200")).results : [];
  const usualPeriod = () => (isShared(view.mode) ? "today" : "all");
  const view = { mode, period: query.get("period"), club: query.get("club") ?? "" };
  view.period ??= usualPeriod();
  const periodSlot = h("div.field");
  const results = h("div.results");
  let latest = 0;

  const day = h("input", {
    type: "date",
    onchange: () => day.value && change({ period: day.value }),
  });
  const dayField = field("Day", day);

  function drawPeriods() {
    const dated = /^\d{4}-\d\d-\d\d$/.test(view.period);
    const periods = [...DAYS, ...(isShared(view.mode) ? [] : SPANS), ["date", "A chosen day"]];
    if (/^\d{4}-W\d\d$/.test(view.period)) periods.push([view.period, view.period]);
    if (dated) day.value = view.period;
    dayField.hidden = !dated;
    const menu = select(periods, dated ? "date" : view.period, () => {
      dayField.hidden = menu.value !== "date";
      const period = dayField.hidden ? menu.value : day.value;
      if (period) change({ period });
    });
    fill(periodSlot, field("Period", menu));
  }

  function changeMode({ target }) {
    const sameKind = isShared(target.value) === isShared(view.mode);
    view.mode = target.value;
    change(sameKind ? {} : { period: usualPeriod() });
    drawPeriods();
  }

  function change(changes) {
    Object.assign(view, changes);
    setAddress(`#/boards/${view.mode}?${search(view)}`);
    load().then(() => announce(results.firstChild.textContent));
  }

  async function load(aroundMe = false) {
    const turn = ++latest;
    const path = `/leaderboards/${view.mode}?${search(view)}&limit=${PAGE_SIZE}`;
    const content = await get(aroundMe ? `${path}&around=me` : path).then(
      (board) => standings(board, aroundMe, load),
      (error) => h("p", error.status === 404 ? "There is no such board." : error.message),
    );
    if (turn === latest && !signal.aborted) fill(results, content);
  }

  const modes = allModes()
    .filter((each) => isRanked(each.mode))
    .map((each) => [each.mode, modeName(each.mode)]);
  const among = [["", "Everyone"], ...clubs.map(({ id, name }) => [id, name])];
  const clubMenu = select(among, view.club, () => change({ club: clubMenu.value }));
  drawPeriods();
  await load();
  return page(
    "Leaderboards",
    "Equal scores share a rank. Speed never counts.",
    panel(
      null,
      actions(
        field("Game", select(modes, mode, changeMode)),
        periodSlot,
        dayField,
        clubs.length > 0 && field("Among", clubMenu),
      ),
    ),
    panel(null, results),
  );
}

const search = ({ period, club }) => new URLSearchParams(club ? { period, club } : { period });

function standings(board, aroundMe, load) {
  const period = /^\d{4}-\d\d-/.test(board.period) ? ` · ${dayName(board.period)}` : "";
  const title = h("h2", `${modeName(board.mode)}${period}`);
  if (board.voided) return [title, h("p", "This hole was withdrawn, so it has no board.")];
  if (!board.players) {
    const play = !board.final && actions(link("Be the first", `#/play/${board.mode}`, "primary"));
    return [title, h("p", "Nobody has a score here."), play];
  }

  const { me } = board;
  const { table, more } = boardTable(board);
  async function jump() {
    const panelBody = table.parentElement;
    if (aroundMe || !table.querySelector(".own")) await load(!aroundMe);
    const row = panelBody.querySelector(aroundMe ? "tbody tr" : "tr.own");
    if (!row) return;
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }
  const sealed = isShared(board.mode) && !board.final;
  return [
    title,
    h("p", `${count(board.players, "player")}.`, me && ` Your rank is ${number(me.rank)}.`),
    distributionChart(board.distribution, me?.score, inPoints(board.mode)),
    me && actions(button(aroundMe ? "Back to the top" : "Jump to me", jump)),
    table,
    more,
    sealed && h("p.quiet", `Other players’ replays open on ${moment(board.final_at)}.`),
  ];
}

export function boardTable(board) {
  function row({ rank, player, score, game, round }) {
    const own = player.id === session?.player.id;
    const open = own || board.final || !isShared(board.mode);
    const href = round ? `#/rounds/${round}` : `#/games/${game}`;
    const label = `Replay: ${player.username}`;
    return h(
      own ? "tr.own" : "tr",
      h("td", h("span.place", { "data-rank": rank }, number(rank))),
      h("th.name", { scope: "row" }, h("bdi", player.username), own && h("span.badge", "You")),
      h("td", h("b", number(score))),
      h("td", open && h("a.watch", { href, title: label, "aria-label": label }, sprite("watch"))),
    );
  }
  const body = h("tbody");
  const heading = (text, kind = "th") => h(kind, { scope: "col" }, text);
  const headings = h(
    "tr",
    heading("Rank"),
    heading("Player", "th.name"),
    heading(inPoints(board.mode) ? "Points" : "Strokes"),
    heading(h("span.unseen", "Replay")),
  );
  return { table: h("table.sheet", h("thead", headings), body), more: paged(body, board, row) };
}
