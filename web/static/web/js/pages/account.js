// Keeping a guest's record, signing in and out, and taking one's data away.

import { get, post, request } from "../api.js";
import { h } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { confirmed, notify } from "../messages.js";
import { hasRecovery } from "../modes.js";
import { redirect, setAddress } from "../router.js";
import { ownKey, session, setSession } from "../session.js";
import { keysUnder, write } from "../storage.js";
import { sendLeftovers, sendStored } from "../table/outbox.js";
import { task } from "../task.js";
import { field, form, input } from "./forms.js";
import { yourTabs } from "./lists.js";

const NAME_RULE = "3 to 24 letters, digits, _ or -.";
const EMAIL_USE = "Used only to reset a forgotten password.";
const NO_RECOVERY = "Password recovery is off: this server sends no email.";

const nameInput = (value) =>
  input("username", {
    value,
    autocomplete: "username",
    autocapitalize: "none",
    spellcheck: "false",
  });
const passwordInput = (name, autocomplete) => input(name, { type: "password", autocomplete });
const emailInput = (value) => input("email", { type: "email", value, required: false });

export async function accountPage({ query }) {
  // A banned player is refused /me, and must still be able to sign out.
  const me = session && (await get("/me").catch(() => session?.player));
  if (me) remember(me);
  const then = query.has("then") ? `#/${query.get("then")}` : null;
  const panels =
    me && !me.guest
      ? [h("div.tiles", namePanel(me), emailPanel(me), passwordPanel(), signOutPanel())]
      : [h("div.tiles", registerPanel(then), signInPanel(then))];
  return page(
    "Your account",
    me
      ? [me.guest ? "Playing as a guest, " : "Signed in as ", h("bdi", me.username)]
      : "Not signed in",
    yourTabs("#/account"),
    panels,
    me && dataPanel(),
    me?.staff && panel("Staff", h("p", h("a", { href: "/admin/" }, "Open the admin"))),
  );
}

function remember({ id, username, guest }) {
  // Another tab may have signed in as someone else while the answer was on its way.
  if (id !== session?.player.id) return;
  setSession({ token: session.token, player: { id, username, guest } });
}

async function update(changes, done, then) {
  remember(await request("PATCH", "/me", changes));
  notify(done);
  await redirect(then ?? "#/account");
}

function registerPanel(then) {
  async function register({ username, password, email }) {
    if (!session) setSession(await post("/accounts"));
    const changes = { username, password, ...(email && { email }) };
    await update(changes, `Welcome, ${username}. Your record is safe.`, then);
  }
  const fields = [
    field("Choose a name", nameInput(), NAME_RULE),
    field("Choose a password", passwordInput("password", "new-password")),
    hasRecovery()
      ? field("Email (optional)", emailInput(), EMAIL_USE)
      : h("p.quiet", `${NO_RECOVERY} Keep your password safe.`),
  ];
  return panel(
    "Keep my record",
    h("p.quiet", "Keep your scores and streak, play on any device, and enter the Medal."),
    form(fields, "Keep my record", register),
  );
}

function signInPanel(then) {
  async function signIn(credentials) {
    const next = await request("POST", "/tokens", credentials, null);
    const previous = session;
    if (previous) await sendStored();
    setAddress(then ?? "#/");
    setSession(next);
    // Replacing a session redraws the page by itself.
    if (!previous) redirect(then ?? "#/");
    notify(`Welcome back, ${next.player.username}.`);
    sendLeftovers().catch(console.debug);
  }
  const fields = [
    field("Name", nameInput()),
    field("Password", passwordInput("password", "current-password")),
  ];
  return panel(
    "Sign in",
    session && h("p.quiet", "Signing in leaves this guest’s games behind."),
    form(fields, "Sign in", signIn),
    h("p", h("a", { href: "/password-reset/" }, "Forgotten your password?")),
  );
}

const currentPassword = () =>
  field("Current password", passwordInput("current_password", "current-password"));

const namePanel = ({ username }) =>
  panel(
    "Name",
    form(field("Name", nameInput(username), NAME_RULE), "Change name", (changes) =>
      update(changes, "Your name is changed."),
    ),
  );

const emailPanel = ({ email }) =>
  panel(
    "Email",
    !hasRecovery() && h("p.quiet", NO_RECOVERY),
    // An address given while recovery was on must stay removable.
    (hasRecovery() || email !== "") &&
      form(
        [field("Email", emailInput(email), EMAIL_USE), currentPassword()],
        "Save email",
        (changes) => update(changes, "Your email is saved."),
      ),
  );

const passwordPanel = () =>
  panel(
    "Password",
    form(
      [currentPassword(), field("New password", passwordInput("password", "new-password"))],
      "Change password",
      (changes) => update(changes, "Your password is changed, and your other devices signed out."),
    ),
  );

function forgetPlayer() {
  for (const key of keysUnder(ownKey(""))) write(key, null);
  setSession(null);
}

function signOutPanel() {
  async function signOut() {
    const warning = "Some moves have not reached the server, and will be lost.";
    if (!(await sendStored()) && !(await confirmed("Sign out?", warning, "Sign out"))) return;
    // Leaving a shared device must work even when the server cannot be told.
    await request("DELETE", "/tokens/current").catch(console.debug);
    if (session) forgetPlayer();
    notify("You are signed out.");
  }
  return panel(
    "This device",
    h("p.quiet", "Your games stay with your account."),
    actions(task("Sign out", signOut)),
  );
}

function dataPanel() {
  async function download() {
    const text = JSON.stringify(await get("/me/export"), null, 2);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    h("a", { href, download: "daily-golf.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
  async function erase() {
    const warning = "Your games, scores and streak go with it. This cannot be undone.";
    if (!(await confirmed("Delete your account?", warning, "Delete for good"))) return;
    await request("DELETE", "/me");
    forgetPlayer();
    notify("Your account is deleted.");
  }
  return panel(
    "Your data",
    h("p.quiet", "Download everything stored about you, or remove it all."),
    actions(task("Export", download), task("Delete account", erase, "danger")),
  );
}
