// #/join-match/CODE: accepting an invitation to a match.

import { signInLink } from "../account/fields.js";
import { ApiError, ensurePlayer, get, post } from "../api.js";
import { h, link } from "../dom.js";
import { actions, mascot, page, signpost } from "../layout.js";
import { redirect } from "../router.js";
import { session } from "../session.js";
import { form } from "../shared/forms.js";
import { inviteCode } from "../shared/invite-code.js";
import { count, moment } from "../words.js";
import { HOW_IT_GOES } from "./commentary.js";
import { settingsOf } from "./players.js";

const NOT_VALID = "That invitation is not valid. Ask for a new link.";

/** @param {string} code */
export async function joinMatch(code) {
  await ensurePlayer();
  const match = await post("/matches/join", { invite_code: code }).catch((error) => {
    throw error.status === 404 ? new ApiError(404, { detail: NOT_VALID }) : error;
  });
  await redirect(`#/matches/${match.id}`);
}

export async function matchInvitationPage() {
  const code = inviteCode(location.hash);
  const invitation = await get(`/matches/invitations/${code}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  // The link in the chat is how a player whose tab has closed finds their match again.
  const own = invitation && session && (await get(`/me/matches?status=${invitation.status}`));
  const joined = own?.results.find(({ id }) => id === invitation?.id);
  if (joined) return redirect(`#/matches/${joined.id}`);
  if (invitation?.status !== "open") {
    return signpost(
      "This invitation no longer works",
      "The match has started or was cancelled, or part of the link is missing.",
      link("Make a match", "#/matches", "primary"),
    );
  }
  const { host, name, players, reserved, starts_at } = invitation;
  const who = session ? h("bdi", session.player.username) : "a guest";
  return page(
    "You are invited",
    settingsOf(invitation),
    h(
      "section.panel.signpost",
      mascot(1),
      name && h("p.big-countdown", h("bdi", name)),
      h("h2", host ? ["A live match with ", h("bdi", host.username)] : "A live match"),
      h("p.quiet", `${count(players, "player")} so far`, starts_at && ` · ${moment(starts_at)}`),
      reserved && h("p", "Its seats are reserved for chosen members of a club."),
      form(null, "Join the match", () => joinMatch(code)),
      h("p", HOW_IT_GOES, " You will play as ", h("b", who), "."),
      actions(signInLink("Sign in first")),
    ),
  );
}
