// Accepting an invitation to a club.

import { signInLink } from "../account/fields.js";
import { ApiError, ensurePlayer, get, post } from "../api.js";
import { h, link } from "../dom.js";
import { actions, mascot, page, signpost } from "../layout.js";
import { notify } from "../messages.js";
import { redirect } from "../router.js";
import { session } from "../session.js";
import { form } from "../shared/forms.js";
import { inviteCode } from "../shared/invite-code.js";
import { count } from "../words.js";

const NOT_VALID = "That invitation is not valid. Ask for a new link.";

/** @param {string} code */
export async function joinClub(code) {
  await ensurePlayer(code);
  const club = await post("/clubs/join", { invite_code: code }).catch((error) => {
    throw error.status === 404 ? new ApiError(404, { detail: NOT_VALID }) : error;
  });
  notify(`Welcome to ${club.name}.`);
  await redirect(`#/clubs/${club.id}`);
}

/** Joining shows the player's name to the club, so opening a link is not enough. */
export async function invitationPage() {
  const code = inviteCode(location.hash);
  const invitation = await get(`/invitations/${code}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (!invitation) {
    return signpost(
      "This invitation no longer works",
      "The club has a new link or has ended, or part of the link is missing. Ask for a new one.",
      link("Your clubs", "#/clubs", "primary"),
    );
  }
  const { name, members } = invitation.club;
  const who = session ? h("bdi", session.player.username) : "a guest";
  return page(
    "You are invited",
    "to a private club",
    h(
      "section.panel.signpost",
      mascot(19),
      h("h2", h("bdi", name)),
      h("p.quiet", count(members, "member")),
      h("p", "Its members will see your name and scores. You will join as ", h("b", who), "."),
      form(null, "Join the club", () => joinClub(code)),
      actions(signInLink("Sign in first")),
    ),
  );
}
