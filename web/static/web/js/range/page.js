// The range: five puzzles a day, and more for whoever wants them.

import { ApiError, ensurePlayer, get, post } from "../api.js";
import { toTenths } from "../coach/coaching.js";
import { h, link } from "../dom.js";
import { inContext, number, plural, t } from "../language.js";
import { actions, mascot, page, signpost } from "../layout.js";
import { redirect, showPage } from "../router.js";
import { Puzzle } from "./puzzle.js";
import { THEMES } from "./themes.js";
import { weaknessPanel } from "./weakness.js";

const SESSION = 5;

/** @param {import("../router.js").Visit} visit */
export async function rangePage({ query, signal }) {
  const [theme, game] = [query.get("theme"), query.get("game")];
  if (theme && !Object.hasOwn(THEMES, theme)) return null;
  await ensurePlayer();
  const training = await get("/me/training");
  const inSession = !theme && !game && !query.has("more");
  if (inSession && training.today >= SESSION) return donePage(training);

  /** @type {Api.Puzzle} */
  let puzzle;
  try {
    const choice = new URLSearchParams(game ? { game } : theme ? { theme } : {});
    puzzle = await get(`/puzzles/next?${choice}`);
  } catch (error) {
    if (error instanceof ApiError && error.code === "unavailable") return waitPage(error, signal);
    throw error;
  }
  if (signal.aborted) return null;

  const nth = training.today + 1;
  const source = puzzle.own ? t("From one of your games") : t("Find the best run");
  /** @type {import("./table.js").Caption} */
  const caption = {
    title: t("The range"),
    subtitle: theme && !puzzle.own ? THEMES[theme].name : source,
    number: nth,
    figure: [
      t("Today"),
      nth > SESSION ? number(nth) : t("{nth} of {total}", { nth, total: SESSION }),
    ],
  };
  const prompt = puzzle.unseen.length
    ? t(
        "Play the best run, and then turn the stock. It may be best to stop early, or to play nothing.",
      )
    : t("The stock is gone. Play the best run.");
  const next = {
    label:
      inSession && nth === SESSION
        ? inContext("end a session of puzzles", "Finish")
        : t("Next puzzle"),
    go: () => (game ? redirect("#/range") : showPage()),
  };
  const judge = (/** @type {string} */ moves) => mark(puzzle.id, moves);
  return new Puzzle(puzzle, caption, { prompt, judge, next }, signal).element;
}

/** @type {(id: string, moves: string) => Promise<import("./puzzle.js").Verdict>} */
async function mark(id, moves) {
  const { correct, cost, reason, best_moves } = await post(`/puzzles/${id}/answers`, { moves });
  const lead = correct
    ? t("Right!")
    : plural("That gives away {n} stroke.", "That gives away {n} strokes.", toTenths(cost));
  return { correct, lead, reason, best: best_moves };
}

/** @param {Api.Training} training */
function donePage(training) {
  const { today, correct_today: right } = training;
  const more = link(t("More puzzles"), "#/range?more");
  return page(
    t("The range"),
    t("Today’s practice is done"),
    h(
      "section.panel.signpost",
      mascot(right),
      h("h2", t("{right} of {total} right", { right, total: today })),
      h(
        "p",
        right === today ? t("A perfect session!") : t("Those that you missed return in a day."),
      ),
      actions(link(t("Today’s hole"), "#/", "primary"), more),
    ),
    training.weakest && weaknessPanel(training),
  );
}

/** @type {(error: ApiError, signal: AbortSignal) => HTMLElement} */
function waitPage({ message, retryAfter }, signal) {
  const timer = setTimeout(showPage, 1000 * Math.max(retryAfter, 1));
  signal.addEventListener("abort", () => clearTimeout(timer));
  return signpost(t("The range"), message, link(t("Try a lesson meanwhile"), "#/lessons"));
}
