// Leaving a match, which concedes it once it has started.

import { request } from "../api.js";
import { confirmed } from "../messages.js";
import { redirect } from "../router.js";
import { task } from "../task.js";

/**
 * A 404 means that the player has left already, as after an answer that was lost.
 * @param {Api.Match} match
 */
export const leave = (match) =>
  request("DELETE", `/matches/${match.id}/players/me`).catch((error) => {
    if (error.status !== 404) throw error;
  });

/** @param {Api.Match} match */
export function leaveButton(match) {
  const started = match.status === "playing";
  async function run() {
    const warning = `You will take last place${match.rated ? ", and it counts as a loss" : ""}.`;
    if (started && !(await confirmed("Concede the match?", warning, "Concede"))) return;
    await leave(match);
    if (!started) await redirect(match.club ? `#/clubs/${match.club.id}` : "#/matches");
  }
  return started ? task("Concede", run, "danger") : task("Leave", run);
}
