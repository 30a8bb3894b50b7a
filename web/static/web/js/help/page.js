// How to play.

import { h, link } from "../dom.js";
import { rich, sentences, t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { HOW_IT_GOES } from "../match/commentary.js";
import { acceptsOf, holePar, ruleSets, rulesName } from "../modes.js";
import { lessonList } from "../range/lesson-list.js";
import { cardFace } from "../table/board.js";
import { keyList } from "../table/panels.js";
import { kingRule } from "../words.js";

/** @import { Child } from "../dom.js" */

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const section = (title, ...children) => h("section.panel.prose", h("h2", title), children);

/** @param {Child} text */
const b = (text) => h("b", text);

/** @param {Child[]} items */
const bulletList = (items) =>
  h(
    "ul",
    items.map((item) => h("li", item)),
  );

export function helpPage() {
  const run = ["7C", "8H", "9S", "8D", "7S"].map((card) => h("span", cardFace(card)));
  return page(
    t("How to play"),
    t("A minute to learn"),
    section(
      t("Clear the columns"),
      h(
        "p",
        t(
          "Tap a column to move its uncovered card to the waste. The card must be one rank above or " +
            "below the waste card. Suits never matter, and a run may change direction:",
        ),
      ),
      h("div.example", { role: "img", "aria-label": t("A run: 7, 8, 9, 8, 7") }, run),
      h(
        "p",
        t(
          "Tap the stock for a new waste card whenever you like. You go through it only once. The " +
            "hole ends when the columns are clear, or the stock is gone and nothing plays.",
        ),
      ),
      actions(
        link(t("Play today’s hole"), "#/", "primary"),
        link(t("Learn by playing"), "#/lessons/rules"),
      ),
    ),
    section(
      t("Scoring"),
      bulletList([
        rich(
          "<b>Strokes:</b> one for each card left in the columns. Clear them, and each card still in the stock takes one off. Lower is better, and par is {par}.",
          { b, par: holePar("daily") },
        ),
        rich(
          "<b>Points,</b> in Easy and Hard: 10 for each card played, plus 5 times your longest run squared. A run of 10 is worth 500.",
          { b },
        ),
        rich(
          "<b>Undo and hints</b> are free, and the timer is only for you. The Medal and matches limit them.",
          { b },
        ),
        rich(
          "<b>Seasons:</b> each day’s hole and Medal earn 15 season points less your strokes, and at least 1. Your best 5 days make your week, and your best 20 your month.",
          { b },
        ),
      ]),
    ),
    section(
      t("Live matches"),
      h(
        "p",
        sentences(
          HOW_IT_GOES,
          t("If the shot clock ends first, the cards that you have played stand."),
        ),
      ),
      actions(link(t("Play a match"), "#/matches")),
    ),
    section(
      t("The King rule"),
      h("p", t("A King always plays on a Queen. The rule sets differ in what may follow it.")),
      bulletList(
        ruleSets().map((name) =>
          rich("<b>{rules}.</b> {kingRule}.", {
            b,
            rules: rulesName(name),
            kingRule: kingRule(acceptsOf(name)),
          }),
        ),
      ),
      h("p", t("Around the corner also lets a King play on an Ace.")),
    ),
    section(
      t("Lessons from Dimple, your caddie"),
      h("p", t("Each is one position to play, and takes half a minute.")),
      lessonList(),
    ),
    panel(t("Keys"), keyList()),
  );
}
