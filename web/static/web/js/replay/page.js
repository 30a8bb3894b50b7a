// Finished games and rounds, and the solver's line for a past day.

/** @import { Visit } from "../router.js" */

import { get, now } from "../api.js";
import { plainLine } from "../coach/review.js";
import { storyOf } from "../coach/story.js";
import { button, h, link } from "../dom.js";
import { plural, rich, t } from "../language.js";
import { page, panel, signpost } from "../layout.js";
import { copy } from "../messages.js";
import { holesPath, isMatch, modeName, rulesName } from "../modes.js";
import { scorecard } from "../table/panels.js";
import { addressOf } from "../table/share.js";
import { againstPar, counted, dayName, moment } from "../words.js";
import { Stepper } from "./stepper.js";

/**
 * @param {{ username: string }} player
 * @param {string} score
 */
const titleOf = (player, score) =>
  rich("{name}: {score}", { name: h("bdi", player.username), score });

const BOT_ID = "00000000-0000-0000-0000-000000000000";

/** @param {Api.Game} game */
export function scoreOf({ scoring, result }) {
  if (!result) return t("unfinished");
  return scoring === "points" ? counted.points(result.points) : counted.strokes(result.strokes);
}

/** @param {Visit} visit */
export async function gamePage({ params: [id], signal }) {
  const game = await get(`/games/${id}`);
  if (!game.result) {
    const table = isMatch(game.mode) ? "#/matches" : `#/play/${game.mode}`;
    const resume = game.status === "playing" && link(t("Play on"), table, "primary");
    return signpost(t("Not finished"), t("Only a finished game has a replay."), resume);
  }
  const day = game.date ? await get(`${holesPath(game.mode)}/${game.date}`) : null;
  const stepper = new Stepper(game, day?.number ?? game.hole ?? 1, signal);
  stepper.load(plainLine(game, stepper));

  const isSealed = game.deal.stock.includes(null) || Date.parse(game.final_at ?? "") > now();
  function retry() {
    const { line, step } = stepper;
    // From the end there is nothing left to play, so start again from the deal.
    location.hash = `#/retry/${game.id}/${step < line.moves.length ? line.moves.slice(0, step) : ""}`;
  }

  const kind = isMatch(game.mode) ? t("Live match") : modeName(game.mode);
  const where = day
    ? dayName(day.date)
    : game.hole
      ? t("hole {hole}", { hole: game.hole })
      : rulesName(game.rules);
  return page(
    titleOf(game.player, scoreOf(game)),
    [kind, where, game.voided && t("score withdrawn")].filter(Boolean).join(" · "),
    stepper.element,
    game.player.id !== BOT_ID && panel(null, storyOf(game, day, stepper, signal)),
    !isSealed &&
      tryActions(`#/try/games/${game.id}`, button(t("Try again from here"), retry, "turf")),
  );
}

/** @type {(hash: string, retry?: HTMLElement) => HTMLElement} */
const tryActions = (hash, retry) =>
  h(
    "div.tabs.try-deal",
    link(t("Play this deal"), hash, "turf"),
    retry,
    button(t("Copy the link"), () => copy(addressOf(hash), t("The link is copied.")), "turf"),
  );

/** @param {Visit} visit */
export async function roundPage({ params: [id] }) {
  const round = await get(`/rounds/${id}`);
  const strokes = round.holes.flatMap(({ result }) => result?.strokes ?? []);
  const rows = round.holes.map((game) =>
    h(
      "li",
      h("span", h("b", t("Hole {hole}", { hole: game.hole ?? 1 })), ` · ${scoreOf(game)}`),
      h(
        "a",
        {
          href: `#/games/${game.id}`,
          "aria-label": t("Review hole {hole}", { hole: game.hole ?? 1 }),
        },
        t("Review"),
      ),
    ),
  );
  return page(
    titleOf(round.player, againstPar(round.to_par)),
    modeName(round.mode),
    panel(t("Scorecard"), scorecard(round.mode, strokes), h("ul.rows", rows)),
  );
}

/** @param {Visit} visit */
export async function solutionPage({ params: [mode, date], signal }) {
  const day = await get(`${holesPath(mode)}/${date}`);
  if (day.solution === null) {
    return signpost(
      t("Still under seal"),
      t("The solution opens on {time}.", { time: moment(day.final_at) }),
    );
  }
  const stepper = new Stepper(day, day.number, signal);
  stepper.load({ moves: day.solution });
  return page(
    plural("The solver: {n} stroke", "The solver: {n} strokes", day.best_score),
    `${modeName(mode)} · ${dayName(date)}`,
    stepper.element,
    tryActions(`#/try/${mode}/${date}`),
  );
}
