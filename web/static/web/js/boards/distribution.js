// A board's scores as a bar chart, with the player's own bar flagged.

import { h } from "../dom.js";
import { number, plural, sentences, t } from "../language.js";
import { counted } from "../words.js";

const MOST_BARS = 26;
const FEWEST_BARS = 11;

/**
 * @param {Api.ScoreCount[]} rows
 * @param {number | undefined} mine The player's score, if they have one.
 * @param {boolean} inPoints
 * @param {number} [unit] A bar covers a whole number of these.
 */
export function distributionChart(rows, mine, inPoints, unit = inPoints ? 25 : 1) {
  const scores = rows.map(({ score }) => score);
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const width = unit * Math.ceil((highest - lowest + 1) / unit / MOST_BARS);
  /** @param {number} score */
  const binOf = (score) => Math.floor(score / width);
  const used = binOf(highest) - binOf(lowest) + 1;
  const margin = Math.max(0, Math.ceil((FEWEST_BARS - used) / 2));
  const first = Math.max(binOf(lowest) - margin, inPoints ? 0 : -Infinity);
  const bins = new Array(used + 2 * margin).fill(0);
  for (const { score, players } of rows) bins[binOf(score) - first] += players;

  const tallest = Math.max(...bins);
  const ends = [first, first + bins.length - 1].map((bin) => number(bin * width));
  const longLabels = ends.some((label) => label.length > 2);
  const labelEvery = Math.ceil(bins.length / (longLabels ? 6 : 11));
  const bars = bins.map((players, i) => {
    const own = mine !== undefined && binOf(mine) === first + i;
    const from = number((first + i) * width);
    return h(
      own ? "div.bar.own" : "div.bar",
      { vars: { share: players / tallest }, title: `${from}: ${counted.players(players)}` },
      players > 0 && h("i", own && h("b", t("You"))),
      i % labelEvery === 0 && h("span", from),
    );
  });

  const commonest = rows.reduce((most, row) => (row.players > most.players ? row : most));
  const label = sentences(
    t("Scores run from {lowest} to {highest}.", { lowest, highest }),
    plural(
      "The commonest is {score}, by {n} player.",
      "The commonest is {score}, by {n} players.",
      commonest.players,
      {
        score: commonest.score,
      },
    ),
  );
  return h("div.distribution", { role: "img", "aria-label": label }, bars);
}
