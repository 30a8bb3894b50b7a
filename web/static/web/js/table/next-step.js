// The one way on from a finished hole.

import { t } from "../language.js";
import { modeOf } from "../modes.js";
import { hasClosed } from "../today/holes.js";
import { finishedRound } from "./verdict.js";

/**
 * Without an `address`, the step is the mode's next game on the same table.
 * @param {import("./seat.js").Seat} seat
 * @returns {{label: string, address?: string}}
 */
export function nextStep(seat) {
  const { hole, day, today } = seat;
  const { game } = hole;
  if (finishedRound(seat)) return { label: t("New round") };
  if (game.round) {
    return { label: game.hole === modeOf(game.mode).holes ? t("Finish round") : t("Next hole") };
  }
  if (!day || !today) return { label: t("New deal") };
  if (hole.status === "expired" || hasClosed(day)) return { label: t("Today’s hole") };
  if (hole.sealed) {
    return { label: today.resultOf("daily") ? t("Your day") : t("Play the hole"), address: "#/" };
  }
  if (!today.resultOf("medal")) return { label: t("Play the Medal"), address: "#/play/medal" };
  const best = Math.min(hole.position.strokes, today.resultOf(game.mode)?.score ?? Infinity);
  return best === day.best_score
    ? { label: t("Your day"), address: "#/" }
    : { label: t("Play again") };
}
