// Signing in, which replaces whoever was playing on this device.

/** @import { Visit } from "../router.js" */

import { ApiError, get, request } from "../api.js";
import { ownClubs } from "../clubs/list.js";
import { field, form } from "../common/forms.js";
import { yourTabs } from "../common/lists.js";
import { h } from "../dom.js";
import { listOf, rich, sentences, t } from "../language.js";
import { page, panel } from "../layout.js";
import { confirmed, notify } from "../messages.js";
import { isSealed, isShared } from "../modes.js";
import { redirect, setAddress } from "../router.js";
import { passOwnKeysTo, session, setSession } from "../session.js";
import { sendLeftovers, sendStored } from "../table/outbox.js";
import { challengeInHand } from "../table/seat.js";
import { destinationOf, nameInput, passwordInput } from "./fields.js";

/** @param {Visit} visit */
export function signInPage({ query }) {
  const then = query.get("then");
  const register = `#/account${then ? `?${new URLSearchParams({ then })}` : ""}`;
  return page(
    t("Sign in"),
    t("Carry on with your record, on any device"),
    yourTabs("#/sign-in"),
    panel(
      null,
      signInForm(destinationOf(query), query.get("name")),
      h(
        "p",
        rich("No account yet? <a>Choose a name and a password</a>", {
          a: (text) => h("a", { href: register }, text),
        }),
      ),
    ),
  );
}

/**
 * @param {string | null} destination
 * @param {string | null} [name]
 */
export function signInForm(destination, name) {
  const fields = [
    field(t("Name"), nameInput(name)),
    field(t("Password"), passwordInput("password", "current-password")),
  ];
  return [
    form(fields, t("Sign in"), (credentials) => signIn(credentials, destination ?? pageLeft())),
    h("p", h("a", { href: "/password-reset/" }, t("Forgotten your password?"))),
  ];
}

/** Someone who signs in during a friend's challenge comes back to it. */
function pageLeft() {
  const challenge = challengeInHand();
  return challenge ? `#/challenge/${challenge}` : "#/";
}

/**
 * @param {Record<string, string>} credentials
 * @param {string} destination
 */
async function signIn({ username, password }, destination) {
  const previous = session;
  const guest_token = previous?.player.guest ? previous.token : undefined;
  if (previous) await sendStored();
  if (guest_token && !(await mayBringGuest())) return;
  const next = await request("POST", "/tokens", { username, password, guest_token }, "");
  if (guest_token) passOwnKeysTo(next.player);
  setAddress(destination);
  setSession(next);
  // Replacing a session redraws the page by itself.
  if (!previous) redirect(destination);
  // Nobody holds the old token now, so it should not stay valid.
  else request("DELETE", "/tokens/current", undefined, previous.token).catch(console.debug);
  notify(t("Welcome back, {name}.", { name: next.player.username }));
  sendLeftovers().catch(console.debug);
}

/** On a shared device the guest may be someone else, and the move cannot be undone. So ask first. */
async function mayBringGuest() {
  const { games, clubs } = await recordOfGuest();
  if (!games.length && !clubs.length) return true;
  const names = listOf(clubs.map(({ name }) => t("“{name}”", { name })));
  const inHand = games.filter(({ status }) => status === "playing");
  const consequences = sentences(
    games.length > 0 && t("Its games and scores will move to your account, for good."),
    games.some(({ mode }) => isSealed(mode)) &&
      t("Its Medals and matches will no longer be ranked."),
    inHand.some(({ mode }) => isShared(mode) && isSealed(mode)) &&
      t("The Medal that it has begun will be put aside."),
    inHand.some(({ mode }) => isShared(mode) && !isSealed(mode)) &&
      t("You can go on with today’s hole, unless your account has begun it too."),
    clubs.length > 0 && t("Your account will take its place in {clubs}.", { clubs: names }),
  );
  return confirmed(t("Bring this guest’s record?"), consequences, t("Sign in"), "primary");
}

/** @returns {Promise<{games: Api.Game[], clubs: Api.Club[]}>} Its latest games that have a move. */
async function recordOfGuest() {
  try {
    const [{ results }, clubs] = await Promise.all([get("/me/games?limit=50"), ownClubs()]);
    return { games: results.filter(({ moves }) => moves !== ""), clubs };
  } catch (error) {
    // A guest who has been banned or deleted has nothing left to bring.
    if (error instanceof ApiError && !error.temporary) return { games: [], clubs: [] };
    throw error;
  }
}
