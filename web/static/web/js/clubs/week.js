// A club's week as a scorecard: a row for each member, and a column for each day.

import { get } from "../api.js";
import { datesOf, formatDate, periodName } from "../boards/periods.js";
import { seasonRule } from "../boards/standings.js";
import { button, fill, h } from "../dom.js";
import { modeName } from "../modes.js";
import { session } from "../session.js";
import { everyItem } from "../shared/lists.js";
import { playerLink } from "../shared/player-link.js";
import { columnHeading, nameHeading, placeCell, rowHeading, scrollable } from "../shared/sheets.js";
import { count, number } from "../words.js";

const ROWS_AT_FIRST = 10;

/** @typedef {{player: Api.PlayerName, rank: number | null, score: number, by_day?: Api.ScorecardDay[]}} Row */

/**
 * @param {Api.Club} club
 * @param {string} mode
 */
export async function weekPanel(club, mode) {
  const [board, { period: today }] = await Promise.all([
    get(`/leaderboards/${mode}?period=week&club=${club.id}&limit=200`),
    get(`/leaderboards/${mode}?limit=1`),
  ]);
  const entries = await everyItem(board);
  const ranked = new Set(entries.map(({ player }) => player.id));
  /** @type {Row[]} */
  const rows = [
    ...entries,
    ...club.members
      .filter(({ id }) => !ranked.has(id))
      .map((player) => ({ player, rank: null, score: 0 })),
  ];
  const playedToday = entries.filter(({ by_day }) => by_day?.some(({ date }) => date === today));
  const dates = datesOf(board.period);

  const body = h("tbody");
  /** @param {Row[]} shown */
  const draw = (shown) =>
    fill(
      body,
      shown.map((row) => memberRow(row, dates, today)),
    );
  const first = rows.filter(
    ({ player }, i) => i < ROWS_AT_FIRST || player.id === session?.player.id,
  );
  draw(first);
  const headings = h(
    "tr",
    columnHeading(h("span.unseen", "Rank")),
    nameHeading("Player"),
    dates.map((date) => dayHeading(date, today)),
    columnHeading("Total"),
  );
  const card = scrollable(
    "This week’s scorecard",
    h("table.sheet.week", h("thead", headings), body),
  );
  const showAll = button(`Show all ${rows.length}`, () => {
    draw(rows);
    card.focus({ preventScroll: true });
    showAll.remove();
  });

  /** @type {(period: string, text: string) => HTMLElement} */
  const boardLink = (period, text) =>
    h("a", { href: `#/boards/${mode}?period=${period}&club=${club.id}` }, text);
  return h(
    "section.panel",
    h("h2", `${modeName(mode)}, this week`),
    h("p", `${periodName(board.period)}. Played today: ${playedToday.length} of ${rows.length}.`),
    card,
    first.length < rows.length && showAll,
    h("p.quiet", seasonRule(board)),
    h(
      "p.more-links",
      boardLink("today", "Today"),
      boardLink("month", "This month"),
      boardLink("all", "All time"),
    ),
  );
}

/** @type {(date: string, today: string) => HTMLElement} */
function dayHeading(date, today) {
  const name = formatDate(date, { weekday: "long" });
  return h(
    date === today ? "th.day.today" : "th.day",
    { scope: "col", "aria-current": date === today && "date" },
    h("span", { "aria-hidden": "true" }, name[0]),
    h("span.unseen", date === today ? `${name}, today` : name),
  );
}

/** @type {(row: Row, dates: string[], today: string) => HTMLElement} */
function memberRow({ player, rank, score, by_day = [] }, dates, today) {
  const cells = dates.map((date) => {
    const day = by_day.find((each) => each.date === date);
    const cell = h(date === today ? "td.day.today" : "td.day");
    if (!day) return fill(cell, date < today && "–");
    cell.title = count(day.score, "stroke");
    return fill(
      cell,
      day.counted ? day.points : [h("s", day.points), h("span.unseen", ", dropped")],
    );
  });
  return h(
    player.id === session?.player.id ? "tr.own" : "tr",
    placeCell(rank),
    rowHeading(playerLink(player)),
    cells,
    h("td", h("b", number(score))),
  );
}
