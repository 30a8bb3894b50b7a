// What a leaderboard shows: its title, the spread of scores, and the entries.

import { button, h, link } from "../dom.js";
import { actions } from "../layout.js";
import { isShared, modeName } from "../modes.js";
import { paged } from "../shared/lists.js";
import { count, moment, number } from "../words.js";
import { boardTable, isRatings, isSeason } from "./board-table.js";
import { distributionChart } from "./distribution.js";
import { periodName } from "./periods.js";

export const RATINGS_NAME = "Match ratings";

/**
 * @param {Api.Board} board
 * @param {boolean} aroundMe
 * @param {() => void} jump Goes to the player's row, or from there back to the top.
 */
export async function standings(board, aroundMe, jump) {
  const ratings = isRatings(board);
  const title = h(
    "h2",
    ratings ? RATINGS_NAME : `${modeName(board.mode)} · ${periodName(board.period)}`,
  );
  if (board.voided) return [title, h("p", "This hole was withdrawn, so it has no board.")];
  if (!board.players) {
    const href = ratings ? "#/matches" : `#/play/${board.mode}`;
    const play = !board.final && actions(link("Be the first", href, "primary"));
    return [title, h("p", `Nobody has a ${ratings ? "rating yet" : "score here"}.`), play];
  }

  const { me } = board;
  const { table, body, row } = boardTable(board);
  const more = await paged("board", body, board, row);
  const note = noteOn(board);
  return [
    title,
    h("p", `${count(board.players, "player")}.`, me && ` Your rank is ${number(me.rank)}.`),
    spreadOf(board),
    me && actions(button(aroundMe ? "Back to the top" : "Jump to me", jump)),
    table,
    more,
    note && h("p.quiet", note),
  ];
}

/** @param {Api.Board} board */
function spreadOf(board) {
  const { distribution, me, scoring } = board;
  if (!isSeason(board) && !isRatings(board)) {
    return distributionChart(distribution, me?.score, scoring === "points");
  }
  // A row may stand for a range of totals, and the player's bar is the one for their range.
  const width = Math.max(...distribution.map(({ score, up_to }) => (up_to ?? score) - score + 1));
  const own = distribution.find(
    ({ score, up_to }) => me && score <= me.score && me.score <= (up_to ?? score),
  );
  return distributionChart(distribution, own?.score, true, width);
}

/** @param {Api.Board} board */
function noteOn(board) {
  if (isRatings(board)) return "Only quick matches between people are rated.";
  if (isSeason(board)) return seasonRule(board);
  const opensAt = isShared(board.mode) && !board.final && board.final_at;
  return opensAt && `Other players’ replays open on ${moment(opensAt)}.`;
}

/** @param {Api.Board} board */
export const seasonRule = ({ best_days: bestDays }) =>
  "A day earns 15 season points less its strokes, and at least 1. " +
  (bestDays ? `A player’s best ${bestDays} days count.` : "Every day counts.");
