// The player's own record: each thing once, with the charts and lists one tap away.

import { ensurePlayer, get, getIfPossible, now } from "../api.js";
import { titlesPanel } from "../boards/honours.js";
import { folded, paged, yourTabs } from "../common/lists.js";
import { h, link } from "../dom.js";
import { t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { holesPath, modeName } from "../modes.js";
import { weaknessPanel } from "../range/weakness.js";
import { scoreOf } from "../replay/page.js";
import { againstPar, counted, moment } from "../words.js";
import { badgesPanel } from "./badges.js";
import { calendarOf } from "./calendar.js";
import { attemptsTable, streakPanel } from "./figures.js";
import { handicapPanel } from "./handicap.js";
import { pastRanks, sharedModes, trendChart } from "./own-days.js";
import { ratingPanel } from "./rating.js";

export async function statisticsPage() {
  const { id, guest } = await ensurePlayer();
  // Asked first, so that a banned player is told so: their public page is only missing.
  const stats = await get("/me/stats");
  const [{ player, honours }, trend, ranks, games, rounds, calendar, training] = await Promise.all([
    get(`/players/${id}`),
    get("/me/days?limit=60"),
    get("/me/days?limit=7"),
    get("/me/games?status=finished&limit=10"),
    get("/me/rounds?status=finished&limit=5"),
    today().then(calendarOf),
    get("/me/training"),
  ]);
  const hasPlayed = games.results.length > 0;
  return page(
    h("bdi", player.username),
    [
      guest && [t("Playing as a guest"), " · "],
      h("a", { href: `#/players/${id}` }, t("Your public page")),
    ],
    yourTabs("#/stats"),
    !hasPlayed &&
      panel(
        null,
        h("p", t("Finish a hole and it will show here.")),
        actions(link(t("Play"), "#/", "primary")),
      ),
    streakPanel(stats),
    h("section.panel", calendar, trendChart(trend.results), await pastRanks(ranks)),
    badgesPanel(stats.badges, stats.days_this_month),
    handicapPanel(stats.handicap),
    hasPlayed && weaknessPanel(training),
    ratingPanel(stats.rating),
    titlesPanel(honours),
    hasPlayed && panel(t("Games"), await recentGames(games, rounds), attemptsTable(stats.modes)),
  );
}

/** @type {(games: Api.List<Api.Game>, rounds: Api.List<Api.Round>) => Promise<import("../dom.js").Child>} */
const recentGames = async (games, rounds) => [
  await recent(t("Recent holes"), games, (game) => [
    game.hole
      ? t("{mode}, hole {hole}", { mode: modeName(game.mode), hole: game.hole })
      : modeName(game.mode),
    scoreOf(game),
    `#/games/${game.id}`,
  ]),
  await recent(t("Recent rounds"), rounds, (round) => [
    modeName(round.mode),
    `${counted.strokes(round.total)}, ${againstPar(round.to_par)}`,
    `#/rounds/${round.id}`,
  ]),
];

/** The date by the server's calendar, or by UTC if the server has no hole today. */
async function today() {
  const hole = await getIfPossible(`${holesPath(sharedModes()[0])}/today`);
  return hole?.date ?? new Date(now()).toISOString().slice(0, "2027-01-05".length);
}

/**
 * @template {Api.Game | Api.Round} Item
 * @param {string} title
 * @param {Api.List<Item>} firstPage
 * @param {(item: Item) => string[]} describe Gives its name, its score and its address.
 */
async function recent(title, firstPage, describe) {
  if (!firstPage.results.length) return null;
  const list = h("ul.rows");
  const more = await paged(title, list, firstPage, (item) => {
    const [name, score, href] = describe(item);
    const when = h("span.quiet", item.finished_at && moment(item.finished_at));
    return h("li", h("div", h("a", { href }, name), when), h("b", score));
  });
  return folded(title, list, more);
}
