// Accepting an invitation to a club.

import { nameInput, signInLink } from "../account/fields.js";
import { ApiError, ensurePlayer, get, post, request } from "../api.js";
import { h, link } from "../dom.js";
import { actions, mascot, page, signpost } from "../layout.js";
import { notify } from "../messages.js";
import { redirect } from "../router.js";
import { rememberPlayer, session } from "../session.js";
import { field, form } from "../shared/forms.js";
import { inviteCode } from "../shared/invite-code.js";
import { everyItem } from "../shared/lists.js";
import { count } from "../words.js";

const NOT_VALID = "That invitation is not valid. Ask for a new link.";
/** A name that the server made up for a guest, such as BraveTern598968. */
const MADE_UP = /^(?:[A-Z][a-z]+){2}\d+$/;

/** Whether a club's members would have no way to tell who this is. */
export const isNameless = () =>
  !session || (session.player.guest && MADE_UP.test(session.player.username));

/**
 * @param {string} code
 * @param {string} [username] The name to take first.
 */
export async function joinClub(code, username) {
  await ensurePlayer(code);
  if (username) rememberPlayer(await request("PATCH", "/me", { username }));
  const joined = await post("/clubs/join", { invite_code: code }).catch((error) => {
    throw error.status === 404 ? new ApiError(404, { detail: NOT_VALID }) : error;
  });
  if ("asked_at" in joined) {
    notify(`You have asked to join ${joined.club.name}.`);
    return redirect("#/clubs");
  }
  notify(`Welcome to ${joined.name}.`);
  await redirect(`#/clubs/${joined.id}`);
}

/** Joining shows the player's name to the club, so opening a link is not enough. */
export async function invitationPage() {
  const code = inviteCode(location.hash);
  const [invitation, clubs] = await Promise.all([
    get(`/invitations/${code}`).catch((error) => {
      if (error.status !== 404) throw error;
    }),
    session ? get("/clubs?limit=200").then(everyItem) : [],
    // The name may have been changed on another device.
    session && get("/me").then(rememberPlayer),
  ]);
  if (!invitation) {
    return signpost(
      "This invitation no longer works",
      "The club has a new link or has ended, or part of the link is missing. Ask for a new one.",
      link("Your clubs", "#/clubs", "primary"),
    );
  }
  const own = clubs.find((club) => club.invite_code === code);
  if (own) {
    const toClub = link("Go to the club", `#/clubs/${own.id}`, "primary");
    return signpost(h("bdi", own.name), "You are in this club already.", toClub);
  }
  const { name, members } = invitation.club;
  const who =
    session && !isNameless()
      ? h("p", "You will join as ", h("b", h("bdi", session.player.username)), ".")
      : nameField();
  return page(
    "You are invited",
    "to a private club",
    h(
      "section.panel.signpost",
      mascot(19),
      h("h2", h("bdi", name)),
      h("p.quiet", count(members, "member")),
      h("p", "Its members will see your name and scores."),
      form(who, "Join the club", ({ username }) => joinClub(code, username?.trim())),
      actions(signInLink("Sign in first")),
    ),
  );
}

function nameField() {
  const control = nameInput();
  control.required = false;
  return field("Your name", control, "So that they know who you are. It is on public boards too.");
}
