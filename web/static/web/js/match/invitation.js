// #/join-match/CODE: accepting an invitation to a match.

import { signInLink } from "../account/fields.js";
import { ApiError, ensurePlayer, get, post } from "../api.js";
import { form } from "../common/forms.js";
import { inviteCode } from "../common/invite-code.js";
import { h, link } from "../dom.js";
import { plural, rich, t } from "../language.js";
import { actions, mascot, page, signpost } from "../layout.js";
import { redirect } from "../router.js";
import { session } from "../session.js";
import { moment } from "../words.js";
import { HOW_IT_GOES } from "./commentary.js";
import { settingsOf } from "./players.js";

const NOT_VALID = t("That invitation is not valid. Ask for a new link.");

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
      t("This invitation no longer works"),
      t("The match has started or was cancelled, or part of the link is missing."),
      link(t("Make a match"), "#/matches", "primary"),
    );
  }
  const { host, name, players, reserved, starts_at } = invitation;
  const who = session
    ? rich("You will play as {name}.", { name: h("b", h("bdi", session.player.username)) })
    : rich("You will play as <b>a guest</b>.", { b: (text) => h("b", text) });
  return page(
    t("You are invited"),
    settingsOf(invitation),
    h(
      "section.panel.signpost",
      mascot(1),
      name && h("p.big-countdown", h("bdi", name)),
      h(
        "h2",
        host
          ? rich("A live match with {name}", { name: h("bdi", host.username) })
          : t("A live match"),
      ),
      h(
        "p.quiet",
        plural("{n} player so far", "{n} players so far", players),
        starts_at && ` · ${moment(starts_at)}`,
      ),
      reserved && h("p", t("Its seats are reserved for chosen members of a club.")),
      form(null, t("Join the match"), () => joinMatch(code)),
      h("p", HOW_IT_GOES, " ", who),
      actions(signInLink(t("Sign in first"))),
    ),
  );
}
