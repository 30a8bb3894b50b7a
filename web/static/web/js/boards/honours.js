// Competitions, weeks and months that have been won: in a club, and by one player among everyone.

import { get } from "../api.js";
import { paged } from "../common/lists.js";
import { playerLink } from "../common/player-link.js";
import { h, sprite } from "../dom.js";
import { plural, t } from "../language.js";
import { panel } from "../layout.js";
import { modeName } from "../modes.js";
import { counted, dayName } from "../words.js";
import { kindOf, periodName } from "./periods.js";

/** @type {(icon: string, ...text: import("../dom.js").Child[]) => HTMLElement} */
const honourRow = (icon, ...text) => h("li", sprite(icon), h("div", text));

/** @param {string} period */
const iconFor = (period) => (kindOf(period) === "month" ? "cup" : "medal");

/** @param {Api.PlayerName[]} winners */
const names = (winners) => winners.map((each, i) => [i > 0 && ", ", playerLink(each)]);

/** @param {Api.Club} club */
export async function honoursBoard(club) {
  const [contests, honours] = await Promise.all([
    get(`/clubs/${club.id}/competitions?status=final&limit=3`),
    get(`/clubs/${club.id}/honours?limit=4`),
  ]);
  const cups = h("ul.rows.honours");
  const moreCups = await paged("cups", cups, contests, ({ id, name, last_day, winners }) =>
    honourRow(
      "cup",
      h("b", winners.length ? names(winners) : t("No winner")),
      h("a.quiet", { href: `#/competitions/${id}` }, h("bdi", name), ` · ${dayName(last_day)}`),
    ),
  );
  const list = h("ul.rows.honours");
  const more = await paged("honours", list, honours, ({ mode, period, score, winners }) =>
    honourRow(
      iconFor(period),
      h("b", winners.length ? names(winners) : t("A former member")),
      h(
        "a.quiet",
        { href: `#/boards/${mode}?period=${period}&club=${club.id}` },
        [
          periodName(period),
          modeName(mode),
          plural("{n} season point", "{n} season points", score),
        ].join(" · "),
      ),
    ),
  );
  const none = t("The first champion goes up here once this week is final.");
  return panel(
    t("Honours board"),
    contests.results.length > 0 && [cups, moreCups],
    honours.results.length ? [list, more] : h("p.quiet", none),
  );
}

/** @param {Api.Title[]} titles */
export function titlesPanel(titles) {
  const rows = titles.map(({ mode, period, score, players }) =>
    honourRow(
      iconFor(period),
      h(
        "a",
        { href: `#/boards/${mode}?period=${period}` },
        `${periodName(period)}, ${modeName(mode)}`,
      ),
      h(
        "span.quiet",
        plural(
          "Won with {n} season point, among {players}",
          "Won with {n} season points, among {players}",
          score,
          { players: counted.players(players) },
        ),
      ),
    ),
  );
  return rows.length > 0 && panel(t("Honours"), h("ul.rows.honours", rows));
}
