// What lies around the cards: the count of the stock, the scorecard, the leaders and the keys.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { panel } from "../layout.js";
import { holePar, isShared, modeOf } from "../modes.js";
import { RANKS, ranksInStock } from "../rules.js";
import { againstPar, number, rankLabel, rankName } from "../words.js";
import { bestFigure } from "./best.js";

export function stockCounts(position) {
  const counts = ranksInStock(position);
  return RANKS.map((rank) =>
    h(
      counts[rank] ? "li" : "li.gone",
      h("b", { "aria-hidden": "true" }, rankLabel(rank)),
      h("span.unseen", `${rankName(rank)}: `),
      h("span", counts[rank]),
    ),
  );
}

/** `strokes` has a number for each hole played; each of `games` gets a replay and its best score. */
export function scorecard(mode, strokes, games = []) {
  const par = holePar(mode);
  const holes = Array.from({ length: modeOf(mode).holes }, (_, i) => i);
  const total = strokes.reduce((sum, each) => sum + each, 0);
  const row = (label, cells, last) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      [...cells, last].map((cell) => h("td", cell)),
    );

  // As on a paper card, a score under par is ringed and one over par is boxed.
  function mark(i) {
    if (i >= strokes.length) return null;
    const kind = ["under", "level", "over"][Math.sign(strokes[i] - par) + 1];
    const text = number(strokes[i]);
    if (!games[i]) return h(`span.mark.${kind}`, text);
    const label = `${text}: replay hole ${i + 1}`;
    return h(`a.mark.${kind}`, { href: `#/games/${games[i].id}`, "aria-label": label }, text);
  }

  const summary = `${againstPar(total - par * strokes.length)} after ${strokes.length}`;
  const headings = ["Hole", ...holes.map((i) => i + 1), "All"];
  return h(
    "table.scorecard",
    h("caption", strokes.length ? summary : "On the first tee"),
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
        "Par",
        holes.map(() => par),
        modeOf(mode).par,
      ),
      row("Score", holes.map(mark), number(total)),
      games.length > 0 &&
        row(
          "Best",
          holes.map((i) => games[i] && bestFigure([games[i]])),
          games.length === strokes.length && bestFigure(games),
        ),
    ),
  );
}

export const boardPath = ({ mode, date }) => `${mode}?period=${date ?? "all"}`;

export function leaders(game) {
  const list = h("ol.leaders");
  const row = ({ rank, player, score }) =>
    h("li", h("span", rank), h("bdi", player.username), h("b", number(score)));
  const element = panel(
    isShared(game.mode) ? "The day’s leaders" : "All-time leaders",
    list,
    h("a", { href: `#/boards/${boardPath(game)}` }, "The whole board"),
  );
  async function refresh() {
    const board = await get(`/leaderboards/${boardPath(game)}&limit=5`).catch(() => null);
    if (!board) return;
    fill(list, board.players ? board.results.map(row) : h("li.quiet", "No scores yet. Go first!"));
  }
  return { element, refresh };
}

export function keyList() {
  const keys = [
    [["1", "7"], "Play a column", "–"],
    [["D"], "Turn the stock"],
    [["←", "→"], "Move between the piles"],
    [["Enter"], "Play (Space too)"],
    [["U"], "Undo"],
    [["H"], "Hint"],
    [["N"], "Go on after a hole"],
  ];
  return h(
    "dl.keys",
    keys.map(([[first, second], meaning, between = " "]) => [
      h("dt", h("kbd", first), second && [between, h("kbd", second)]),
      h("dd", meaning),
    ]),
  );
}
