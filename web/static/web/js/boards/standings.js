// What a leaderboard shows: its title, the spread of scores, and the entries.

import { paged } from "../common/lists.js";
import { button, h, link } from "../dom.js";
import { plural, sentences, t } from "../language.js";
import { actions } from "../layout.js";
import { isShared, modeName } from "../modes.js";
import { moment } from "../words.js";
import { boardTable, isRatings, isSeason } from "./board-table.js";
import { distributionChart } from "./distribution.js";
import { periodName } from "./periods.js";

export const RATINGS_NAME = t("Match ratings");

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
  if (board.voided) return [title, h("p", t("This hole was withdrawn, so it has no board."))];
  if (!board.players) {
    const href = ratings ? "#/matches" : `#/play/${board.mode}`;
    const play = !board.final && actions(link(t("Be the first"), href, "primary"));
    return [
      title,
      h("p", ratings ? t("Nobody has a rating yet.") : t("Nobody has a score here.")),
      play,
    ];
  }

  const { me } = board;
  const { table, body, row } = boardTable(board);
  const more = await paged("board", body, board, row);
  const note = noteOn(board);
  return [
    title,
    h(
      "p",
      sentences(
        plural("{n} player.", "{n} players.", board.players),
        me && t("Your rank is {rank}.", { rank: me.rank }),
      ),
    ),
    spreadOf(board),
    me && actions(button(aroundMe ? t("Back to the top") : t("Jump to me"), jump)),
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
  if (isRatings(board)) return t("Only quick matches between people are rated.");
  if (isSeason(board)) return seasonRule(board);
  const opensAt = isShared(board.mode) && !board.final && board.final_at;
  return opensAt && t("Other players’ replays open on {time}.", { time: moment(opensAt) });
}

/** @param {Api.Board} board */
export const seasonRule = ({ best_days: bestDays }) =>
  sentences(
    t("A day earns 15 season points less its strokes, and at least 1."),
    bestDays
      ? plural("A player’s best {n} day counts.", "A player’s best {n} days count.", bestDays)
      : t("Every day counts."),
  );
