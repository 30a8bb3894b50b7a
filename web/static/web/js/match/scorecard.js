// A match's scorecard: a row for each player, with their strokes on every hole that has ended.

import { playerLink } from "../common/player-link.js";
import { columnHeading, nameHeading, placeCell, rowHeading, scrollable } from "../common/sheets.js";
import { h, unseen } from "../dom.js";
import { number, rich, t } from "../language.js";
import { allPlayersButton } from "./all-players.js";
import { isBig, isMe, nameTag } from "./players.js";

/**
 * Best first. Until there are places, those who have left come last.
 * @param {Api.Match} match
 */
export const inOrder = (match) =>
  match.players.toSorted(
    (a, b) =>
      (a.place ?? 0) - (b.place ?? 0) || Number(a.left) - Number(b.left) || a.total - b.total,
  );

/** @param {Api.Match} match */
export const matchScorecard = (match) => [
  scrollable(t("Scorecard"), sheetOf(match)),
  isBig(match) && allPlayersButton(match, (players) => sheetOf({ ...match, players })),
];

/** @param {Api.Match} match */
function sheetOf(match) {
  const played = Math.max(...match.players.map(({ scores }) => scores.length));
  // The holes come after the total, which must stay in sight when a phone has to scroll.
  const holes = match.holes > 1 ? Array.from({ length: played }, (_, i) => i) : [];
  const placed = match.status === "finished";
  const lowest = holes.map((i) =>
    Math.min(...match.players.flatMap(({ scores }) => scores[i] ?? [])),
  );

  /** @type {(strokes: number | null | undefined, hole: number) => HTMLElement} */
  const holeCell = (strokes, hole) =>
    h(
      strokes === lowest[hole] ? "td.lowest" : "td",
      typeof strokes === "number" && number(strokes),
    );

  const rows = inOrder(match).map((seat) =>
    h(
      isMe(seat) ? "tr.own" : "tr",
      placed && placeCell(seat.place),
      rowHeading([
        placed && seat.player ? playerLink(seat.player) : nameTag(seat),
        seat.left && h("span.quiet", " ", t("conceded")),
      ]),
      h("td", h("b", seat.scores.length ? number(seat.total) : "–")),
      holes.map((i) => holeCell(seat.scores[i], i)),
    ),
  );
  const headings = h(
    "tr",
    placed && columnHeading(t("Place")),
    nameHeading(t("Player")),
    columnHeading(t("Strokes")),
    holes.map((i) => columnHeading(rich("<unseen>Hole </unseen>{hole}", { hole: i + 1, unseen }))),
  );
  return h("table.sheet.match-card", h("thead", headings), h("tbody", rows));
}
