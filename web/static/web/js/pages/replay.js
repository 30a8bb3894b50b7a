// Finished games and rounds, and the solver's line for a past day.

import { get, now } from "../api.js";
import { button, fill, h, link } from "../dom.js";
import { actions, page, panel, signpost } from "../layout.js";
import { copy } from "../messages.js";
import { inPoints, modeName, rulesName } from "../modes.js";
import { scorecard } from "../table/panels.js";
import { addressOf } from "../table/share.js";
import { againstPar, count, dayName, moment } from "../words.js";
import { CONSOLATION, verdict } from "./review.js";
import { Stepper } from "./stepper.js";

export const scoreOf = ({ mode, result }) =>
  count(result.score, inPoints(mode) ? "point" : "stroke");

export async function gamePage({ params: [id], signal }) {
  const game = await get(`/games/${id}`);
  if (!game.result) {
    const resume = game.status === "playing" && link("Play on", `#/play/${game.mode}`, "primary");
    return signpost("Not finished", "Only a finished game has a replay.", resume);
  }
  const day = game.date && (await get(`/${game.mode}/${game.date}`));
  const stepper = new Stepper(game, day?.number ?? game.hole ?? 1, signal);
  stepper.load(game.moves);

  const sealed = game.final_at && Date.parse(game.final_at) > now();
  const notes = h("div.results");
  if (sealed)
    fill(notes, h("p", `The review opens on ${moment(game.final_at)}, when every score is in.`));
  else await showReview(game, stepper, notes);

  const where = day ? dayName(game.date) : game.hole ? `hole ${game.hole}` : rulesName(game.rules);
  return page(
    [h("bdi", game.player.username), `: ${scoreOf(game)}`],
    `${modeName(game.mode)} · ${where}${game.voided ? " · score withdrawn" : ""}`,
    stepper.element,
    panel("Review", notes),
    !sealed && tryPanel(`#/try/games/${game.id}`),
  );
}

async function showReview(game, stepper, notes) {
  let review;
  try {
    review = await get(`/games/${game.id}/review`);
  } catch (error) {
    const retry = button("Try again", () => showReview(game, stepper, notes));
    fill(notes, h("p", `No review just now. ${error.message}`), error.temporary && retry);
    return;
  }

  let showingBest = false;
  function show(best, step) {
    showingBest = best;
    if (best) stepper.load(review.best_moves);
    else stepper.load(game.moves, review);
    stepper.seek(step);
    fill(swap, best ? "Watch the line played" : "Watch the best line");
    stepper.element.scrollIntoView({ block: "nearest" });
  }
  const swap = button("Watch the best line", () => show(!showingBest, 0));
  const slip = review.lost_at !== null && review.lost_at + 1;
  stepper.load(game.moves, review);
  fill(
    notes,
    h("p", h("b", verdict(review))),
    h("p.quiet", CONSOLATION),
    actions(slip && button(`Go to move ${slip}`, () => show(false, slip)), swap),
  );
}

const tryPanel = (hash) =>
  panel(
    "Try this deal",
    h("p.quiet", "Anyone with the link can play it as practice."),
    actions(
      link("Play it", hash, "primary"),
      button("Copy the link", () => copy(addressOf(hash), "The link is copied.")),
    ),
  );

export async function roundPage({ params: [id] }) {
  const round = await get(`/rounds/${id}`);
  const strokes = round.holes.map(({ result }) => result.strokes);
  const player = round.holes[0]?.player;
  const row = (game) =>
    h(
      "li",
      h("span", h("b", `Hole ${game.hole}`), ` · ${scoreOf(game)}`),
      h("a", { href: `#/games/${game.id}`, "aria-label": `Review hole ${game.hole}` }, "Review"),
    );
  return page(
    [player && [h("bdi", player.username), ": "], againstPar(round.to_par)],
    modeName(round.mode),
    panel("Scorecard", scorecard(round.mode, strokes), h("ul.rows", round.holes.map(row))),
  );
}

export async function solutionPage({ params: [mode, date], signal }) {
  const day = await get(`/${mode}/${date}`);
  if (!day.solution) {
    return signpost("Still under seal", `The solution opens on ${moment(day.final_at)}.`);
  }
  const stepper = new Stepper(day, day.number, signal);
  stepper.load(day.solution);
  return page(
    `The solver: ${count(day.best_score, "stroke")}`,
    `${modeName(mode)} · ${dayName(date)}`,
    stepper.element,
    tryPanel(`#/try/${mode}/${date}`),
  );
}
