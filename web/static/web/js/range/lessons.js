// The lessons: the rules, and then one position for each theme. They need no account.

import { link } from "../dom.js";
import { t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { holePar } from "../modes.js";
import { playSound } from "../sounds.js";
import { LESSONS, lessonList } from "./lesson-list.js";
import { Puzzle } from "./puzzle.js";
import { onwards, RangeTable } from "./table.js";
import { THEMES } from "./themes.js";

/** @import { Caption } from "./table.js" */

const RULES = "standard";

/** Each step is a move, and what is said before it. */
const FIRST_STEPS = [
  [
    "2",
    t("Clear the columns. A card plays if it is one rank above or below the waste. Play the 8."),
  ],
  ["2", t("The 8 is now on the waste, so the 9 plays. Suits never matter.")],
  ["2", t("A run may change direction. Go back down to the other 8.")],
  ["D", t("Nothing plays now. Turn the stock for a new waste card. You go through it only once.")],
  ["4", t("The Queen plays on the Jack.")],
  ["4", t("And the King plays on the Queen.")],
  ["D", t("Nothing plays on a King, not even a Queen or an Ace. Turn the stock.")],
  ["6", t("Each card left in the columns at the end is a stroke, and low wins. Play the 4.")],
  ["6", t("One more clears the table.")],
];

/** @param {string} text */
const columnsOf = (text) => text.split("/").map((column) => column.split(" ").filter(Boolean));

/** @param {import("../router.js").Visit} visit */
export function lessonPage({ params: [name], signal }) {
  if (!name) return listPage();
  const names = Object.keys(LESSONS);
  const number = names.indexOf(name) + 1;
  if (!number) return null;
  /** @type {Caption} */
  const caption = {
    title: t("Lesson"),
    subtitle: LESSONS[name],
    number,
    figure: [t("Lesson"), t("{nth} of {total}", { nth: number, total: names.length })],
  };
  const following = names[number];
  const next = {
    label: following ? t("Next lesson") : t("On to the range"),
    go: () => location.assign(following ? `#/lessons/${following}` : "#/range"),
  };
  if (!THEMES[name]) return rulesLesson(caption, next, signal);

  const { idea, columns, waste, unseen, best, why } = THEMES[name];
  const setup = { rules: RULES, columns: columnsOf(columns), waste, unseen: [...unseen] };
  const judge = (/** @type {string} */ run) => {
    const correct = run === best;
    return { correct, lead: correct ? t("Right!") : t("Not quite."), reason: why, best };
  };
  return new Puzzle(setup, caption, { prompt: idea, judge, next, untilRight: true }, signal)
    .element;
}

const listPage = () =>
  page(
    t("Lessons"),
    t("Each takes half a minute"),
    panel(null, lessonList(), actions(link(t("The range"), "#/range"))),
  );

/**
 * @param {Caption} caption
 * @param {{label: string, go: () => unknown}} next
 * @param {AbortSignal} signal
 */
function rulesLesson(caption, next, signal) {
  const stock = ["JD", "5C", "2H"];
  const columns = columnsOf("/8D 9S 8H//KH QC//3S 4D/");
  const setup = { rules: RULES, columns, waste: "7C", stock, unseen: stock.map(([rank]) => rank) };
  const step = () => FIRST_STEPS.at(table.moves.length);

  function prompt() {
    const [marked, text] = step() ?? [];
    table.draw({ marked });
    if (text) return table.say(text);
    playSound("won");
    const score = t(
      "After a clear, each card left in the stock takes a stroke off, so you score −1. Par, a good score, is {par}.",
      { par: holePar("daily") },
    );
    table.say(score, { lead: t("Cleared!"), right: true });
    table.offer(link(t("Today’s hole"), "#/", "turf"), onwards(next.label, next.go));
  }

  const commands = {
    /** @param {string} move */
    play(move) {
      if (!step() || !table.allows(move)) return;
      if (move !== step()?.[0]) return table.say(t("In this lesson, play the marked card first."));
      table.play(move);
      prompt();
    },
    undo() {
      if (!step()) return;
      table.undo();
      prompt();
    },
    goOn: () => step() || next.go(),
  };
  /** @type {RangeTable} */
  const table = new RangeTable(setup, caption, commands, signal);
  table.offer(link(t("All lessons"), "#/lessons", "turf"));
  prompt();
  return table.element;
}
