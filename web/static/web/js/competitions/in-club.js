// A club's competitions, as its own page shows them.

import { get } from "../api.js";
import { everyItem } from "../common/lists.js";
import { h, link } from "../dom.js";
import { t } from "../language.js";
import { actions, panel } from "../layout.js";
import { tieBox } from "./bracket.js";
import { headline } from "./page.js";
import { leagueTable } from "./table.js";
import { currentRound, roundName, summary } from "./words.js";

const LEADERS_SHOWN = 8;
const TIES_SHOWN = 4;

/**
 * Those being played, the player's own first, and then those to come.
 * @param {Api.Club} club
 */
export async function unfinishedIn(club) {
  const [playing, open] = await Promise.all(
    ["playing", "open"].map((status) =>
      get(`/clubs/${club.id}/competitions?status=${status}`).then(everyItem),
    ),
  );
  return [
    ...playing.toSorted((a, b) => Number(b.entered) - Number(a.entered)),
    ...open.toSorted((a, b) => a.first_day.localeCompare(b.first_day)),
  ];
}

/** @param {Api.Competition} competition */
export async function leadPanel(competition) {
  const round = currentRound(competition);
  const href = `#/competitions/${competition.id}`;
  const ties = round?.ties.filter(({ decided_by }) => decided_by !== "bye").slice(0, TIES_SHOWN);
  return panel(
    h("a", { href }, h("bdi", competition.name)),
    headline(competition),
    round && ties
      ? [
          h("h3", roundName(competition, round)),
          h(
            "div.ties",
            ties.map((tie) => tieBox(tie, round)),
          ),
          h("p", h("a", { href }, t("See the whole draw"))),
        ]
      : await leagueTable(competition, LEADERS_SHOWN),
  );
}

/** @type {(club: Api.Club, competitions: Api.Competition[], organiser: boolean) => HTMLElement | false} */
export function competitionsPanel(club, competitions, organiser) {
  const rows = competitions.map((each) =>
    h(
      "li",
      h(
        "div",
        h("a", { href: `#/competitions/${each.id}` }, h("bdi", each.name)),
        each.entered && h("span.badge", t("Entered")),
        !each.entered && each.takes_entries && h("span.badge.inviting", t("Open to enter")),
        h("span.quiet", summary(each)),
      ),
    ),
  );
  const setUp = link(t("Set up a competition"), `#/clubs/${club.id}/new-competition`);
  return (
    (organiser || rows.length > 0) &&
    panel(t("Competitions"), rows.length > 0 && h("ul.rows", rows), organiser && actions(setUp))
  );
}
