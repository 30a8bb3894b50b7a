// A leaderboard's entries as a table.

import { h, sprite } from "../dom.js";
import { isShared } from "../modes.js";
import { session } from "../session.js";
import { number } from "../words.js";
import { columnHeading, nameHeading } from "./sheets.js";

/**
 * The table, with an empty body, and the function that makes a row for that body.
 * @param {Api.Board} board
 */
export function boardTable(board) {
  /** @param {Api.Entry} entry */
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
  const headings = h(
    "tr",
    columnHeading("Rank"),
    nameHeading("Player"),
    columnHeading(board.scoring === "points" ? "Points" : "Strokes"),
    columnHeading(h("span.unseen", "Replay")),
  );
  return { table: h("table.sheet", h("thead", headings), body), body, row };
}
