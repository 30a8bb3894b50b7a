// Signing in, which replaces whoever was playing on this device.

/** @import { Visit } from "../router.js" */

import { ApiError, get, request } from "../api.js";
import { ownClubs } from "../clubs/list.js";
import { h } from "../dom.js";
import { page, panel } from "../layout.js";
import { confirmed, notify } from "../messages.js";
import { redirect, setAddress } from "../router.js";
import { clearOwnKeys, session, setSession } from "../session.js";
import { field, form } from "../shared/forms.js";
import { yourTabs } from "../shared/lists.js";
import { sendLeftovers, sendStored } from "../table/outbox.js";
import { challengeInHand } from "../table/seat.js";
import { count } from "../words.js";
import { destinationOf, nameInput, passwordInput } from "./fields.js";

/** @param {Visit} visit */
export function signInPage({ query }) {
  const then = query.get("then");
  const register = `#/account${then ? `?${new URLSearchParams({ then })}` : ""}`;
  return page(
    "Sign in",
    "Carry on with your record, on any device",
    yourTabs("#/sign-in"),
    panel(
      null,
      signInForm(destinationOf(query), query.get("name")),
      h("p", "No account yet? ", h("a", { href: register }, "Choose a name and a password")),
    ),
  );
}

/**
 * @param {string | null} destination
 * @param {string | null} [name]
 */
export function signInForm(destination, name) {
  const fields = [
    field("Name", nameInput(name)),
    field("Password", passwordInput("password", "current-password")),
  ];
  return [
    form(fields, "Sign in", (credentials) => signIn(credentials, destination ?? pageLeft())),
    h("p", h("a", { href: "/password-reset/" }, "Forgotten your password?")),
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
  if (guest_token && !(await mayLeaveGuestBehind())) return;
  const next = await request("POST", "/tokens", { username, password, guest_token }, "");
  // Nobody can come back to a guest, so its games would lie here for good.
  if (guest_token) clearOwnKeys();
  setAddress(destination);
  setSession(next);
  // Replacing a session redraws the page by itself.
  if (!previous) redirect(destination);
  // Nobody holds the old token now, so it should not stay valid.
  else request("DELETE", "/tokens/current", undefined, previous.token).catch(console.debug);
  notify(`Welcome back, ${next.player.username}.`);
  sendLeftovers().catch(console.debug);
}

/** Nobody can sign in as a guest again, so ask first if this one has scores or clubs. */
async function mayLeaveGuestBehind() {
  const { played, clubs } = await recordOfGuest();
  if (!played && !clubs.length) return true;
  const names = new Intl.ListFormat("en-GB").format(clubs.map(({ name }) => `“${name}”`));
  const sentences = [
    played > 0 && `Its ${count(played, "finished game")} will not move to your account. `,
    clubs.length > 0 && `Your account will take its place in ${names}. `,
    "You cannot come back to a guest: to save this one, use Keep my record first.",
  ];
  return confirmed("Leave this guest behind?", sentences, "Sign in anyway");
}

/** @returns {Promise<{played: number, clubs: Api.Club[]}>} */
async function recordOfGuest() {
  try {
    const [stats, clubs] = await Promise.all([get("/me/stats"), ownClubs()]);
    return {
      played: Object.values(stats.modes).reduce((sum, each) => sum + each.played, 0),
      clubs,
    };
  } catch (error) {
    // A guest who has been banned or deleted has nothing left to lose.
    if (error instanceof ApiError && !error.temporary) return { played: 0, clubs: [] };
    throw error;
  }
}
