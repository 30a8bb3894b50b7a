// The theme that costs the player most, and the way to its puzzles.

import { toTenths } from "../coach/coaching.js";
import { folded } from "../common/lists.js";
import { h, link } from "../dom.js";
import { plural, sentences, t } from "../language.js";
import { actions, panel } from "../layout.js";
import { THEMES } from "./themes.js";

/** @type {Record<string, string>} */
const TRENDS = {
  improving: t("You are getting better at it."),
  steady: t("It has not changed much lately."),
  worsening: t("It has cost you more lately."),
};

/** @param {Api.Training} training */
export function weaknessPanel({ weakest, holes, themes }) {
  const worst = themes.find(({ theme }) => theme === weakest);
  const table = (worst || themes.some(({ answered }) => answered)) && allThemes(themes);
  if (!worst) {
    const text = holes
      ? t("No kind of mistake has cost you anything yet.")
      : t("Once the coach has been over a few of your holes, this names what costs you most.");
    return panel(
      t("What to work on"),
      h("p", text),
      actions(link(t("The range"), "#/range")),
      table,
    );
  }
  const n = perHole(worst);
  const cost =
    holes === 1
      ? plural(
          "It costs you most: {n} stroke in your one hole so far.",
          "It costs you most: {n} strokes in your one hole so far.",
          n,
        )
      : plural(
          "It costs you most: {n} stroke a hole, over your last {holes} holes.",
          "It costs you most: {n} strokes a hole, over your last {holes} holes.",
          n,
          { holes },
        );
  return panel(
    t("What to work on"),
    h("h3", THEMES[worst.theme].name),
    h("p", sentences(cost, worst.trend && TRENDS[worst.trend])),
    actions(
      link(t("Practise it"), `#/range?theme=${worst.theme}`),
      link(t("Its lesson"), `#/lessons/${worst.theme}`),
    ),
    table,
  );
}

/** @param {Api.ThemeProgress} progress */
const perHole = (progress) => Math.max(toTenths(progress.given_away), 0.1);

/** @param {Api.ThemeProgress[]} themes */
function allThemes(themes) {
  const rows = themes.map((progress) => {
    const { theme, answered, correct } = progress;
    const right =
      answered > 0 &&
      plural("{correct} of {n} puzzle right", "{correct} of {n} puzzles right", answered, {
        correct,
      });
    return h(
      "li",
      h(
        "div",
        h("a", { href: `#/range?theme=${theme}` }, THEMES[theme].name),
        h("span.quiet", right),
      ),
      progress.given_away > 0 &&
        h("b", plural("{n} stroke a hole", "{n} strokes a hole", perHole(progress))),
    );
  });
  return folded(t("All five themes"), h("ul.rows", rows));
}
