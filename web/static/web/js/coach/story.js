// The one story of a finished game. The coach tells it, by the cards that were in sight. The solver
// tells it where the coach has nothing to say: of a perfect game, one for points, or one that was
// played knowing the stock.

/** @import { Stepper } from "../replay/stepper.js" */

import { ApiError, explain, get, isTemporary, now } from "../api.js";
import { fill, h } from "../dom.js";
import { sentences, t } from "../language.js";
import { isSealed } from "../modes.js";
import { PERFECT } from "../table/verdict.js";
import { task } from "../task.js";
import { moment } from "../words.js";
import { fetchAnalysis } from "./coaching.js";
import { coachsStory } from "./decisions.js";
import { bestPossible, offerBestLine, solversStory } from "./review.js";

const KNEW_STOCK = t("This game was played knowing the stock, so the coach does not judge it.");

/**
 * The story's panel, which fills in when the server has worked it out.
 * @param {Api.Game} game
 * @param {Api.Hole | null} day
 * @param {Stepper} stepper
 * @param {AbortSignal} signal
 */
export function storyOf(game, day, stepper, signal) {
  const element = h("div.results.story");
  const waitsForField = game.final_at && Date.parse(game.final_at) > now();
  const opensAt = waitsForField && !isSealed(game.mode) ? game.final_at : null;
  const hasReview = !opensAt && !game.deal.stock.includes(null);
  if (hasReview) offerBestLine(game, stepper);

  async function tell() {
    const review = hasReview ? await get(`/games/${game.id}/review`).catch(unlessSealed) : null;
    if (review && game.scoring === "points") return solversStory(game, review, stepper);
    const best = review?.best_strokes ?? day?.best_score ?? null;
    if (game.result?.strokes === best) return h("h2", PERFECT);

    const analysis = await fetchAnalysis(game.id, signal);
    if (analysis) return coachsStory(game, analysis, best, stepper);
    if (review) return [solversStory(game, review, stepper), h("p.quiet", KNEW_STOCK)];
    return [
      best !== null && h("h2", bestPossible(best)),
      h("p.quiet", KNEW_STOCK),
      opensAt &&
        h(
          "p.quiet",
          t("The best line opens on {time}, when every score is in.", { time: moment(opensAt) }),
        ),
    ];
  }

  async function load() {
    fill(element, h("p.quiet", { role: "status" }, t("Going over the game…")));
    try {
      fill(element, await tell());
      const headline = element.querySelector("h2");
      if (headline) stepper.introduce(headline.textContent);
    } catch (error) {
      const retry = isTemporary(error) && task(t("Ask again"), load);
      fill(element, h("p", sentences(t("No review just now."), explain(error))), retry);
    }
  }

  load();
  return element;
}

/**
 * A deal that has since become a shared hole has no review until that hole is final.
 * @param {unknown} error
 */
function unlessSealed(error) {
  if (error instanceof ApiError && error.code === "sealed") return null;
  throw error;
}
