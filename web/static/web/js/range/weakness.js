// The theme that costs the player most, and the way to its puzzles.

import { toTenths } from "../coach/coaching.js";
import { h, link } from "../dom.js";
import { actions, panel } from "../layout.js";
import { folded } from "../shared/lists.js";
import { count, number } from "../words.js";
import { THEMES } from "./themes.js";

/** @type {Record<string, string>} */
const TRENDS = {
  improving: "You are getting better at it.",
  steady: "It has not changed much lately.",
  worsening: "It has cost you more lately.",
};

/** @param {Api.Training} training */
export function weaknessPanel({ weakest, holes, themes }) {
  const worst = themes.find(({ theme }) => theme === weakest);
  const table = (worst || themes.some(({ answered }) => answered)) && allThemes(themes);
  if (!worst) {
    const text = holes
      ? "No kind of mistake has cost you anything yet."
      : "Once the coach has been over a few of your holes, this names what costs you most.";
    return panel("What to work on", h("p", text), actions(link("The range", "#/range")), table);
  }
  const cost =
    holes === 1
      ? `It costs you most: ${perHole(worst)} in your one hole so far.`
      : `It costs you most: ${perHole(worst)} a hole, over your last ${number(holes)} holes.`;
  return panel(
    "What to work on",
    h("h3", THEMES[worst.theme].name),
    h("p", cost, " ", worst.trend && TRENDS[worst.trend]),
    actions(
      link("Practise it", `#/range?theme=${worst.theme}`),
      link("Its lesson", `#/lessons/${worst.theme}`),
    ),
    table,
  );
}

/** @param {Api.ThemeProgress} progress */
const perHole = (progress) => count(Math.max(toTenths(progress.given_away), 0.1), "stroke");

/** @param {Api.ThemeProgress[]} themes */
function allThemes(themes) {
  const rows = themes.map((progress) => {
    const { theme, answered, correct } = progress;
    const right = answered > 0 && `${number(correct)} of ${count(answered, "puzzle")} right`;
    return h(
      "li",
      h(
        "div",
        h("a", { href: `#/range?theme=${theme}` }, THEMES[theme].name),
        h("span.quiet", right),
      ),
      progress.given_away > 0 && h("b", `${perHole(progress)} a hole`),
    );
  });
  return folded("All five themes", h("ul.rows", rows));
}
