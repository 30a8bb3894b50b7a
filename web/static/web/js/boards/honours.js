// Weeks and months that have been won: in a club, and by one player among everyone.

import { get } from "../api.js";
import { h, sprite } from "../dom.js";
import { panel } from "../layout.js";
import { modeName } from "../modes.js";
import { paged } from "../shared/lists.js";
import { playerLink } from "../shared/player-link.js";
import { count } from "../words.js";
import { kindOf, periodName } from "./periods.js";

/** @type {(period: string, ...text: import("../dom.js").Child[]) => HTMLElement} */
const honourRow = (period, ...text) =>
  h("li", sprite(kindOf(period) === "month" ? "cup" : "medal"), h("div", text));

/** @param {Api.Club} club */
export async function honoursBoard(club) {
  const honours = await get(`/clubs/${club.id}/honours?limit=4`);
  const list = h("ul.rows.honours");
  const more = await paged("honours", list, honours, ({ mode, period, score, winners }) =>
    honourRow(
      period,
      h(
        "b",
        winners.length
          ? winners.map((each, i) => [i > 0 && ", ", playerLink(each)])
          : "A former member",
      ),
      h(
        "a.quiet",
        { href: `#/boards/${mode}?period=${period}&club=${club.id}` },
        `${periodName(period)} · ${modeName(mode)} · ${count(score, "season point")}`,
      ),
    ),
  );
  const none = "The first champion goes up here once this week is final.";
  return panel("Honours board", honours.results.length ? [list, more] : h("p.quiet", none));
}

/** @param {Api.Title[]} titles */
export function titlesPanel(titles) {
  const rows = titles.map(({ mode, period, score, players }) =>
    honourRow(
      period,
      h(
        "a",
        { href: `#/boards/${mode}?period=${period}` },
        `${periodName(period)}, ${modeName(mode)}`,
      ),
      h(
        "span.quiet",
        `Won with ${count(score, "season point")}, among ${count(players, "player")}`,
      ),
    ),
  );
  return rows.length > 0 && panel("Honours", h("ul.rows.honours", rows));
}
