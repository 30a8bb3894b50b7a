// A table of points: a row for each player, and a column for each of up to seven days.

import { formatDate } from "../boards/periods.js";
import { playerLink } from "../common/player-link.js";
import { columnHeading, nameHeading, placeCell, rowHeading, scrollable } from "../common/sheets.js";
import { fill, h, unseen } from "../dom.js";
import { number, rich, t } from "../language.js";
import { session } from "../session.js";
import { counted } from "../words.js";

/** @typedef {{player: Api.PlayerName, rank: number | null, score: number, by_day?: Api.CompetitionDay[]}} Row */

/** @type {(label: string, rows: Row[], dates: string[], today: string) => HTMLElement} */
export function scorecard(label, rows, dates, today) {
  const headings = h(
    "tr",
    columnHeading(h("span.unseen", t("Rank"))),
    nameHeading(t("Player")),
    dates.map((date) => dayHeading(date, today)),
    columnHeading(t("Total")),
  );
  const body = rows.map((row) => memberRow(row, dates, today));
  return scrollable(label, h("table.sheet.week", h("thead", headings), h("tbody", body)));
}

/** @type {(date: string, today: string) => HTMLElement} */
function dayHeading(date, today) {
  const name = formatDate(date, { weekday: "long" });
  return h(
    date === today ? "th.day.today" : "th.day",
    { scope: "col", "aria-current": date === today && "date" },
    h("span", { "aria-hidden": "true" }, formatDate(date, { weekday: "narrow" })),
    h("span.unseen", date === today ? t("{day}, today", { day: name }) : name),
  );
}

/** @type {(row: Row, dates: string[], today: string) => HTMLElement} */
function memberRow({ player, rank, score, by_day = [] }, dates, today) {
  const cells = dates.map((date) => {
    const day = by_day.find((each) => each.date === date);
    const cell = h(date === today ? "td.day.today" : "td.day");
    if (!day) return fill(cell, date < today && "–");
    cell.title = counted.strokes(day.score);
    return fill(
      cell,
      day.counted
        ? day.points
        : rich("{points}<unseen>, dropped</unseen>", { points: h("s", day.points), unseen }),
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
