// A leaderboard's entries as a table.

/** @import { Child } from "../dom.js" */

import { playerLink } from "../common/player-link.js";
import { columnHeading, nameHeading, placeCell, rowHeading } from "../common/sheets.js";
import { h, sprite } from "../dom.js";
import { inContext, number, t } from "../language.js";
import { isMatch, isShared } from "../modes.js";
import { session } from "../session.js";
import { kindOf } from "./periods.js";

/** @typedef {Api.Entry & {provisional?: boolean, played?: number}} Entry */

/** @param {{mode: string}} board */
export const isRatings = ({ mode }) => isMatch(mode);

/** @param {Api.Board} board */
export const isSeason = (board) =>
  !isRatings(board) && isShared(board.mode) && kindOf(board.period) !== "day";

/**
 * The table, with an empty body, and the function that makes a row for that body.
 * @param {Api.Board} board
 */
export function boardTable(board) {
  const [lastHeading, lastCell] = lastColumnOf(board);
  /** @param {Entry} entry */
  const row = (entry) =>
    h(
      entry.player.id === session?.player.id ? "tr.own" : "tr",
      placeCell(entry.rank),
      rowHeading([
        playerLink(entry.player),
        entry.provisional && h("span.quiet", " ", t("provisional")),
      ]),
      h("td", h("b", number(entry.score))),
      h("td", lastCell(entry)),
    );
  const points = isSeason(board) ? t("Season points") : t("Points");
  const body = h("tbody");
  const headings = h(
    "tr",
    columnHeading(t("Rank")),
    nameHeading(t("Player")),
    columnHeading({ points, rating: t("Rating") }[board.scoring] ?? t("Strokes")),
    columnHeading(lastHeading),
  );
  return { table: h("table.sheet", h("thead", headings), body), body, row };
}

/**
 * @param {Api.Board} board
 * @returns {[Child, (entry: Entry) => Child]}
 */
function lastColumnOf(board) {
  if (isRatings(board)) return [inContext("a number of matches", "Played"), ({ played }) => played];
  if (isSeason(board)) return [t("Days"), ({ days }) => days];
  const allOpen = board.final || !isShared(board.mode);
  return [
    h("span.unseen", t("Replay")),
    (entry) => (allOpen || entry.player.id === session?.player.id) && replayLink(entry),
  ];
}

/** @param {Entry} entry */
function replayLink({ player, game, round }) {
  const href = round ? `#/rounds/${round}` : `#/games/${game}`;
  const label = t("Replay: {name}", { name: player.username });
  return h("a.watch", { href, title: label, "aria-label": label }, sprite("watch"));
}
