// A club's week as a scorecard: a row for each member, and a column for each day.

/** @import { Row } from "./scorecard.js" */

import { get } from "../api.js";
import { datesOf, periodName } from "../boards/periods.js";
import { seasonRule } from "../boards/standings.js";
import { everyItem } from "../common/lists.js";
import { button, h } from "../dom.js";
import { inContext, t } from "../language.js";
import { modeName } from "../modes.js";
import { session } from "../session.js";
import { scorecard } from "./scorecard.js";

const ROWS_AT_FIRST = 10;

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

  /** @param {Row[]} shown */
  const draw = (shown) => scorecard(t("This week’s scorecard"), shown, dates, today);
  const first = rows.filter(
    ({ player }, i) => i < ROWS_AT_FIRST || player.id === session?.player.id,
  );
  const card = draw(first);
  const showAll = button(t("Show all {n}", { n: rows.length }), () => {
    const whole = draw(rows);
    card.replaceWith(whole);
    whole.focus({ preventScroll: true });
    showAll.remove();
  });

  /** @type {(period: string, text: string) => HTMLElement} */
  const boardLink = (period, text) =>
    h("a", { href: `#/boards/${mode}?period=${period}&club=${club.id}` }, text);
  return h(
    "section.panel",
    h("h2", t("{mode}, this week", { mode: modeName(mode) })),
    h(
      "p",
      t("{week}. Played today: {played} of {members}.", {
        week: periodName(board.period),
        played: playedToday.length,
        members: rows.length,
      }),
    ),
    card,
    first.length < rows.length && showAll,
    h("p.quiet", seasonRule(board)),
    h(
      "p.more-links",
      boardLink("today", inContext("where there is little room", "Today")),
      boardLink("month", t("This month")),
      boardLink("all", t("All time")),
    ),
  );
}
