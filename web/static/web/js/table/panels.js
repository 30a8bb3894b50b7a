// What lies around the cards: the count of the stock, the scorecard, the leaders and the keys.

import { h } from "../dom.js";
import { inContext, number, t } from "../language.js";
import { figures, panel } from "../layout.js";
import { allModes, holePar, isRound, isShared, modeOf, rulesName } from "../modes.js";
import { RANKS, ranksInStock } from "../rules.js";
import { againstPar, rankLabel, rankName } from "../words.js";
import { bestFigure } from "./best.js";

/** @import { Child } from "../dom.js" */

/** @param {import("../rules.js").Position} position */
export const stockCounts = (position) => countsOf(ranksInStock(position));

/** @param {Record<string, number>} counts How many of each rank are in the stock. */
export function countsOf(counts) {
  return RANKS.map((rank) =>
    h(
      counts[rank] ? "li" : "li.gone",
      h("b", { "aria-hidden": "true" }, rankLabel(rank)),
      h("span.unseen", `${rankName(rank)}: `),
      h("span", counts[rank]),
    ),
  );
}

/**
 * `strokes` has a number for each hole played; each of `games` gets a replay and its best score.
 * @param {string} mode
 * @param {number[]} strokes
 * @param {{id: string}[]} [games]
 */
export function scorecard(mode, strokes, games = []) {
  const par = holePar(mode);
  const holes = Array.from({ length: modeOf(mode).holes }, (_, i) => i);
  const total = strokes.reduce((sum, each) => sum + each, 0);
  /** @type {(label: string, cells: Child[], last: Child) => HTMLElement} */
  const row = (label, cells, last) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      [...cells, last].map((cell) => h("td", cell)),
    );

  /**
   * As on a paper card, a score under par is ringed and one over par is boxed.
   * @param {number} i The hole, from 0.
   */
  function mark(i) {
    if (i >= strokes.length) return null;
    const kind = ["under", "level", "over"][Math.sign(strokes[i] - par) + 1];
    const text = number(strokes[i]);
    if (!games[i]) return h(`span.mark.${kind}`, text);
    const label = t("{score}: replay hole {hole}", { score: text, hole: i + 1 });
    return h(`a.mark.${kind}`, { href: `#/games/${games[i].id}`, "aria-label": label }, text);
  }

  const summary = t("{score} after {holes}", {
    score: againstPar(total - par * strokes.length),
    holes: strokes.length,
  });
  const headings = [t("Hole"), ...holes.map((i) => i + 1), inContext("a scorecard’s total", "All")];
  return h(
    "table.scorecard",
    h("caption", strokes.length ? summary : t("On the first tee")),
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h(
      "tbody",
      row(
        t("Par"),
        holes.map(() => par),
        modeOf(mode).par,
      ),
      row(t("Score"), holes.map(mark), number(total)),
      games.length > 0 &&
        row(
          inContext("the best possible score", "Best"),
          holes.map((i) => games[i] && bestFigure([games[i]])),
          games.length === strokes.length && bestFigure(games),
        ),
    ),
  );
}

/**
 * @param {Api.Round} round
 * @param {number[]} [unsigned] The strokes of a hole that is over but not yet handed in.
 */
export function roundScorecard({ mode, holes }, unsigned = []) {
  const strokes = holes.flatMap(({ result }) => result?.strokes ?? []);
  return scorecard(mode, [...strokes, ...unsigned], holes);
}

/**
 * @param {Api.Round} round
 * @param {Api.Statistics["modes"]} [records]
 */
export function roundPanel(round, records) {
  const bests = allModes()
    .filter(({ mode }) => isRound(mode))
    .map(({ mode, rules }) => {
      const best = records?.[mode]?.best ?? null;
      return [rulesName(rules), best === null ? "–" : number(best)];
    });
  return h(
    "section.panel.round",
    h("h2", t("Scorecard")),
    roundScorecard(round),
    records && [h("h3", t("Your best rounds")), figures(bests)],
  );
}

/** @type {(game: {mode: string, date: string | null}) => `${string}?period=${string}`} */
export const boardPath = ({ mode, date }) => `${mode}?period=${date ?? "all"}`;

/** @param {Api.Board} board */
export function leaders({ mode, results }) {
  const rows = results.map(({ rank, player, score }) =>
    h("li", h("span", rank), h("bdi", player.username), h("b", number(score))),
  );
  const title = isShared(mode) ? t("The day’s leaders") : t("All-time leaders");
  return rows.length > 0 && panel(title, h("ol.leaders", rows));
}

export function keyList(goOn = t("Go on after a hole"), { hints = true } = {}) {
  /** @type {[keys: string[], meaning: string, between?: string][]} */
  const keys = [
    [["1", "7"], t("Play a column"), "–"],
    [["D"], t("Turn the stock")],
    [["←", "→"], t("Move between the piles")],
    [[inContext("a key", "Enter")], t("Play (Space too)")],
    [["U"], t("Undo")],
    [["H"], t("Hint")],
    [["N"], goOn],
  ];
  const offered = keys.filter(([[key]]) => hints || key !== "H");
  return h(
    "dl.keys",
    offered.map(([[first, second], meaning, between = " "]) => [
      h("dt", h("kbd", first), second && [between, h("kbd", second)]),
      h("dd", meaning),
    ]),
  );
}
