// Leaving a match, which concedes it once it has started.

/** @import { ApiError } from "../api.js" */

import { request } from "../api.js";
import { t } from "../language.js";
import { confirmed } from "../messages.js";
import { redirect } from "../router.js";
import { task } from "../task.js";
import { fetchMatch } from "./feed.js";

/**
 * A 404 means that there is nothing left to remove, as after an answer that was lost.
 * @param {ApiError} error
 */
export function unlessGone(error) {
  if (error.status !== 404) throw error;
}

/** @param {Api.Match} match */
const leave = ({ id }) => request("DELETE", `/matches/${id}/players/me`).catch(unlessGone);

/** @param {Api.Match} match */
export const concedeButton = (match) => task(t("Concede"), () => concede(match), "danger");

/** @param {Api.Match} match */
async function concede(match) {
  const warning = match.rated
    ? t("You will take last place, and it counts as a loss.")
    : t("You will take last place.");
  if (await confirmed(t("Concede the match?"), warning, t("Concede"))) await leave(match);
}

/** @param {Api.Match} lobby */
export const leaveButton = (lobby) =>
  task(t("Leave"), async () => {
    // The lobby on the screen may be out of date, and leaving a match that has started concedes it.
    const match = (await fetchMatch(lobby.id).catch(unlessGone)) ?? lobby;
    if (match.status === "playing") return concede(match);
    if (cancelsTeeTime(match)) {
      const warning = t("You are its only player, so leaving calls it off.");
      if (!(await confirmed(t("Cancel the tee time?"), warning, t("Call it off")))) return;
    }
    await leave(match);
    await redirect(match.club ? `#/clubs/${match.club.id}` : "#/matches");
  });

/** @param {Api.Match} match */
const cancelsTeeTime = ({ starts_at, reserved, field, players }) =>
  starts_at && !reserved && field.players - players.filter(({ bot }) => bot).length === 1;
