// The account page: keeping a guest's record, and changing a name, an email address or a password.

/** @import { Visit } from "../router.js" */
/** @import { Submit, Values } from "../common/forms.js" */

import { ApiError, ensurePlayer, explain, get, request } from "../api.js";
import { field, form, input } from "../common/forms.js";
import { yourTabs } from "../common/lists.js";
import { h } from "../dom.js";
import { rich, sentences, t } from "../language.js";
import { page, panel } from "../layout.js";
import { notify } from "../messages.js";
import { hasRecovery } from "../modes.js";
import { remindersPanel } from "../reminders/panel.js";
import { redirect } from "../router.js";
import { rememberPlayer, session } from "../session.js";
import { devicesPanel } from "./devices.js";
import { dataPanel, signOutPanel } from "./exits.js";
import { destinationOf, nameInput, passwordInput } from "./fields.js";
import { signInForm } from "./sign-in.js";

const NAME_RULE = t("2 to 24 characters, in any script. Spaces are fine.");
const EMAIL_USE = t("Used only to reset a forgotten password.");
const NO_RECOVERY = t("Password recovery is off: this server sends no email.");

/** @param {string} [value] */
const emailInput = (value) => input("email", { type: "email", value, required: false });

/** @param {Visit} visit */
export async function accountPage({ query }) {
  let me = null;
  try {
    me = session && (await get("/me"));
  } catch (error) {
    if (session) return unreadableAccountPage(error);
  }
  if (me) rememberPlayer(me);
  const destination = destinationOf(query);
  const panels =
    me && !me.guest
      ? [namePanel(me), emailPanel(me), passwordPanel(), signOutPanel()]
      : [registerPanel(destination), panel(t("Sign in"), signInForm(destination))];
  return page(
    t("Your account"),
    whoIsPlaying(),
    yourTabs("#/account"),
    h("div.tiles", panels),
    me && (await Promise.all([remindersPanel(), devicesPanel()])),
    me && dataPanel(me),
    me?.staff && panel(t("Staff"), h("p", h("a", { href: "/admin/" }, t("Open the admin")))),
  );
}

function whoIsPlaying() {
  if (!session) return t("Not signed in");
  const { guest, username } = session.player;
  const name = h("bdi", username);
  return guest
    ? rich("Playing as a guest, {name}", { name })
    : rich("Signed in as {name}", { name });
}

/**
 * A player who is banned, or offline, must still be able to sign out.
 * @param {unknown} error
 */
const unreadableAccountPage = (error) =>
  page(t("Your account"), whoIsPlaying(), panel(null, h("p", explain(error))), signOutPanel());

/**
 * Change the account. If an unanswered attempt set a password, that may now be the current one.
 * @param {Values} changes
 * @param {Values[]} unanswered
 */
async function changeAccount(changes, unanswered) {
  const maybeSet = unanswered.flatMap(({ password }) => password ?? []);
  const [current, ...others] = new Set([...maybeSet, changes.current_password]);
  /** @param {string | undefined} current_password */
  const send = (current_password) => request("PATCH", "/me", { ...changes, current_password });
  let attempt = send(current);
  for (const password of others) {
    attempt = attempt.catch((error) =>
      error.status === 401 ? send(password) : Promise.reject(error),
    );
  }
  rememberPlayer(await attempt);
}

/**
 * @param {string} done What to say once it has worked.
 * @returns {Submit}
 */
const saveAndSay = (done) => async (changes, unanswered) => {
  await changeAccount(changes, unanswered);
  notify(done);
  await redirect("#/account");
};

/** @param {string | null} destination */
function registerPanel(destination) {
  /** @type {Submit} */
  async function register({ username, password, email }, unanswered) {
    await ensurePlayer();
    try {
      await changeAccount({ username, password, ...(email && { email }) }, unanswered);
      notify(t("Welcome, {name}. Your record is safe.", { name: username }));
    } catch (error) {
      // Only a full account is asked for its current password, so another tab got there first.
      if (!(error instanceof ApiError && error.errors?.current_password)) throw error;
      notify(t("Your record is already kept, with the name and password that you chose first."));
    }
    await redirect(destination ?? "#/account");
  }
  const fields = [
    field(t("Choose a name"), nameInput(), NAME_RULE),
    field(t("Choose a password"), passwordInput("password", "new-password")),
    hasRecovery()
      ? field(t("Email (optional)"), emailInput(), EMAIL_USE)
      : h("p.quiet", sentences(NO_RECOVERY, t("Keep your password safe."))),
  ];
  return panel(
    t("Keep my record"),
    h("p.quiet", t("Keep your scores and streak, and play on any device.")),
    form(fields, t("Keep my record"), register),
  );
}

const currentPassword = () =>
  field(t("Current password"), passwordInput("current_password", "current-password"));

/** @param {Api.Me} me */
const namePanel = ({ username }) =>
  panel(
    t("Name"),
    form(
      field(t("Name"), nameInput(username), NAME_RULE),
      t("Change name"),
      saveAndSay(t("Your name is changed.")),
    ),
  );

/** @param {Api.Me} me */
const emailPanel = ({ email }) =>
  panel(
    t("Email"),
    !hasRecovery() && h("p.quiet", NO_RECOVERY),
    // An address given while recovery was on must stay removable.
    (hasRecovery() || email !== "") &&
      form(
        [field(t("Email"), emailInput(email), EMAIL_USE), currentPassword()],
        t("Save email"),
        saveAndSay(t("Your email is saved.")),
      ),
  );

const passwordPanel = () =>
  panel(
    t("Password"),
    form(
      [currentPassword(), field(t("New password"), passwordInput("password", "new-password"))],
      t("Change password"),
      saveAndSay(t("Your password is changed, and your other devices signed out.")),
    ),
  );
