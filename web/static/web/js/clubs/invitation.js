// Accepting an invitation to a club.

import { nameInput, signInLink } from "../account/fields.js";
import { ApiError, ensurePlayer, get, post, request } from "../api.js";
import { field, form } from "../common/forms.js";
import { inviteCode } from "../common/invite-code.js";
import { everyItem } from "../common/lists.js";
import { h, link } from "../dom.js";
import { plural, rich, t } from "../language.js";
import { actions, mascot, page, signpost } from "../layout.js";
import { notify } from "../messages.js";
import { redirect } from "../router.js";
import { rememberPlayer, session } from "../session.js";

const NOT_VALID = t("That invitation is not valid. Ask for a new link.");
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
    notify(t("You have asked to join {name}.", { name: joined.club.name }));
    return redirect("#/clubs");
  }
  notify(t("Welcome to {name}.", { name: joined.name }));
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
      t("This invitation no longer works"),
      t("The club has a new link or has ended, or part of the link is missing. Ask for a new one."),
      link(t("Your clubs"), "#/clubs", "primary"),
    );
  }
  const own = clubs.find((club) => club.invite_code === code);
  if (own) {
    const toClub = link(t("Go to the club"), `#/clubs/${own.id}`, "primary");
    return signpost(h("bdi", own.name), t("You are in this club already."), toClub);
  }
  const { name, members } = invitation.club;
  const who =
    session && !isNameless()
      ? h(
          "p",
          rich("You will join as {name}.", { name: h("b", h("bdi", session.player.username)) }),
        )
      : nameField();
  return page(
    t("You are invited"),
    t("to a private club"),
    h(
      "section.panel.signpost",
      mascot(19),
      h("h2", h("bdi", name)),
      h("p.quiet", plural("{n} member", "{n} members", members)),
      h("p", t("Its members will see your name and scores.")),
      form(who, t("Join the club"), ({ username }) => joinClub(code, username?.trim())),
      actions(signInLink(t("Sign in first"))),
    ),
  );
}

function nameField() {
  const control = nameInput();
  control.required = false;
  return field(
    t("Your name"),
    control,
    t("So that they know who you are. It is on public boards too."),
  );
}
