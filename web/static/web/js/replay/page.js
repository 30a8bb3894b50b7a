// Finished games and rounds, and the solver's line for a past day.

/** @import { Visit } from "../router.js" */

import { get, now } from "../api.js";
import { coachNotes } from "../coach/panel.js";
import { showReview } from "../coach/review.js";
import { button, fill, h, link } from "../dom.js";
import { actions, page, panel, signpost } from "../layout.js";
import { copy } from "../messages.js";
import { holesPath, inPoints, isMatch, modeName, rulesName } from "../modes.js";
import { scorecard } from "../table/panels.js";
import { addressOf } from "../table/share.js";
import { againstPar, count, dayName, moment } from "../words.js";
import { Stepper } from "./stepper.js";

const BOT_ID = "00000000-0000-0000-0000-000000000000";

/** @param {Api.Game} game */
export const scoreOf = ({ mode, result }) =>
  result ? count(result.score, inPoints(mode) ? "point" : "stroke") : "unfinished";

/** @param {Visit} visit */
export async function gamePage({ params: [id], signal }) {
  const game = await get(`/games/${id}`);
  if (!game.result) {
    const table = isMatch(game.mode) ? "#/matches" : `#/play/${game.mode}`;
    const resume = game.status === "playing" && link("Play on", table, "primary");
    return signpost("Not finished", "Only a finished game has a replay.", resume);
  }
  const day = game.date ? await get(`${holesPath(game.mode)}/${game.date}`) : null;
  const stepper = new Stepper(game, day?.number ?? game.hole ?? 1, signal);
  stepper.load({ moves: game.moves });

  const opensAt = game.final_at && Date.parse(game.final_at) > now() ? game.final_at : null;
  const notes = h("div.results");
  const isBot = game.player.id === BOT_ID;
  if (opensAt) {
    fill(notes, h("p", `The review opens on ${moment(opensAt)}, when every score is in.`));
  } else if (!isBot) {
    await showReview(game, stepper, notes);
  }
  const isGraded = !isBot && !inPoints(game.mode);
  function retry() {
    const { line, step } = stepper;
    // From the end there is nothing left to play, so start again from the deal.
    location.hash = `#/retry/${game.id}/${step < line.moves.length ? line.moves.slice(0, step) : ""}`;
  }

  const kind = isMatch(game.mode) ? "Live match" : modeName(game.mode);
  const where = day ? dayName(day.date) : game.hole ? `hole ${game.hole}` : rulesName(game.rules);
  return page(
    [h("bdi", game.player.username), `: ${scoreOf(game)}`],
    `${kind} · ${where}${game.voided ? " · score withdrawn" : ""}`,
    stepper.element,
    isGraded && panel("Skill and luck", coachNotes(game, stepper, signal)),
    !isBot && panel("Review", notes),
    !opensAt &&
      !game.deal.stock.includes(null) &&
      tryPanel(`#/try/games/${game.id}`, button("Try again from here", retry)),
  );
}

/** @type {(hash: string, retry?: HTMLElement) => HTMLElement} */
const tryPanel = (hash, retry) =>
  panel(
    "Try this deal",
    h("p.quiet", "Anyone with the link can play the same deal, unranked."),
    actions(
      link("Play it", hash, "primary"),
      retry,
      button("Copy the link", () => copy(addressOf(hash), "The link is copied.")),
    ),
  );

/** @param {Visit} visit */
export async function roundPage({ params: [id] }) {
  const round = await get(`/rounds/${id}`);
  const strokes = round.holes.flatMap(({ result }) => result?.strokes ?? []);
  const rows = round.holes.map((game) =>
    h(
      "li",
      h("span", h("b", `Hole ${game.hole}`), ` · ${scoreOf(game)}`),
      h("a", { href: `#/games/${game.id}`, "aria-label": `Review hole ${game.hole}` }, "Review"),
    ),
  );
  return page(
    [h("bdi", round.player.username), ": ", againstPar(round.to_par)],
    modeName(round.mode),
    panel("Scorecard", scorecard(round.mode, strokes), h("ul.rows", rows)),
  );
}

/** @param {Visit} visit */
export async function solutionPage({ params: [mode, date], signal }) {
  const day = await get(`${holesPath(mode)}/${date}`);
  if (day.solution === null || day.best_score === null) {
    return signpost("Still under seal", `The solution opens on ${moment(day.final_at)}.`);
  }
  const stepper = new Stepper(day, day.number, signal);
  stepper.load({ moves: day.solution });
  return page(
    `The solver: ${count(day.best_score, "stroke")}`,
    `${modeName(mode)} · ${dayName(date)}`,
    stepper.element,
    tryPanel(`#/try/${mode}/${date}`),
  );
}
