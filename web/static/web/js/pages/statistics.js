// The player's streak, figures for each mode, and finished games.

import { ensurePlayer, get } from "../api.js";
import { h, link } from "../dom.js";
import { actions, figures, page, panel } from "../layout.js";
import { allModes, modeName } from "../modes.js";
import { againstPar, count, moment, number } from "../words.js";
import { paged, yourTabs } from "./lists.js";
import { scoreOf } from "./replay.js";
import { columnHeading, nameHeading } from "./sheets.js";

export async function statisticsPage() {
  await ensurePlayer();
  const [player, stats, games, rounds] = await Promise.all([
    get("/me"),
    get("/me/stats"),
    get("/me/games?status=finished&limit=10"),
    get("/me/rounds?status=finished&limit=5"),
  ]);
  const played = allModes()
    .map(({ mode }) => ({ mode, ...stats.modes[mode] }))
    .filter((each) => each.played);

  return page(
    h("bdi", player.username),
    player.guest ? "Playing as a guest" : "Your record",
    yourTabs("#/stats"),
    panel(
      "Days in a row",
      figures([
        ["Current streak", stats.streak.current],
        ["Best streak", stats.streak.best],
      ]),
    ),
    panel(
      "By game",
      played.length
        ? modeTable(played)
        : [h("p", "Finish a hole and it will show here."), actions(link("Play", "#/", "primary"))],
    ),
    await recentPanel("Recent holes", games, (game) => [
      `${modeName(game.mode)}${game.hole ? `, hole ${game.hole}` : ""}`,
      scoreOf(game),
      `#/games/${game.id}`,
    ]),
    await recentPanel("Recent rounds", rounds, (round) => [
      modeName(round.mode),
      `${count(round.total, "stroke")}, ${againstPar(round.to_par)}`,
      `#/rounds/${round.id}`,
    ]),
  );
}

/** @param {(Api.ModeRecord & {mode: string})[]} played */
function modeTable(played) {
  const headings = ["Played", "Cleared", "Best", "Mean"].map(columnHeading);
  const rows = played.map((each) =>
    h(
      "tr",
      h("th.name", { scope: "row" }, modeName(each.mode)),
      [each.played, each.cleared, each.best, each.mean].map((value) =>
        h("td", value === null ? "–" : number(value)),
      ),
    ),
  );
  return h("table.sheet", h("thead", h("tr", nameHeading("Game"), headings)), h("tbody", rows));
}

/**
 * @template {Api.Game | Api.Round} Item
 * @param {string} title
 * @param {Api.List<Item>} firstPage
 * @param {(item: Item) => string[]} describe Gives its name, its score and its address.
 */
async function recentPanel(title, firstPage, describe) {
  if (!firstPage.results.length) return null;
  const list = h("ul.rows");
  const more = await paged(title, list, firstPage, (item) => {
    const [name, score, href] = describe(item);
    const when = h("span.quiet", item.finished_at && moment(item.finished_at));
    return h("li", h("div", h("a", { href }, name), when), h("b", score));
  });
  return panel(title, list, more);
}
