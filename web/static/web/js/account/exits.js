// The ways out of an account: signing out, exporting its data and deleting it.

/** @import { Submit } from "../common/forms.js" */

import { get, request } from "../api.js";
import { ownClubs } from "../clubs/list.js";
import { download } from "../common/download.js";
import { field, form } from "../common/forms.js";
import { button, h } from "../dom.js";
import { rich, t } from "../language.js";
import { actions, panel } from "../layout.js";
import { confirmed, dialog, notify } from "../messages.js";
import { unsubscribe } from "../reminders/device.js";
import { clearOwnKeys, session, setSession } from "../session.js";
import { sendStored } from "../table/outbox.js";
import { task } from "../task.js";
import { passwordInput } from "./fields.js";

function forgetPlayer() {
  if (!session) return;
  unsubscribe().catch(console.debug);
  clearOwnKeys();
  setSession(null);
}

export function signOutPanel() {
  async function signOut() {
    const unsent = t("Some moves have not reached the server, and will be lost.");
    const forGood = t("A guest has no password, so you cannot come back to this one.");
    const warning = session?.player.guest ? forGood : !(await sendStored()) && unsent;
    if (warning && !(await confirmed(t("Sign out?"), warning, t("Sign out")))) return;
    // Leaving a shared device must work even when the server cannot be told.
    await request("DELETE", "/tokens/current").catch(console.debug);
    forgetPlayer();
    notify(t("You are signed out."));
  }
  return panel(
    t("This device"),
    !session?.player.guest && h("p.quiet", t("Your games stay with your account.")),
    actions(task(t("Sign out"), signOut)),
  );
}

/** @param {Api.Me} me */
export const dataPanel = (me) =>
  panel(
    t("Your data"),
    h("p.quiet", t("Download everything stored about you, or remove it all.")),
    actions(
      task(t("Export"), downloadExport),
      task(t("Delete account"), () => offerDeletion(me), "danger"),
    ),
  );

async function downloadExport() {
  const text = JSON.stringify(await get("/me/export"), null, 2);
  download("daily-golf.json", text, "application/json");
}

/** @param {Api.Me} me */
async function offerDeletion(me) {
  const clubs = await ownClubs();
  const fields = [
    h("p", t("Your games, scores and streak go with it. This cannot be undone.")),
    clubs.length > 0 &&
      h(
        "ul.consequences",
        clubs.map((club) => h("li", fateOf(club, me))),
      ),
    !me.guest && field(t("Your password"), passwordInput("password", "current-password")),
  ];
  await dialog(t("Delete your account?"), null, (close) =>
    form(fields, t("Delete for good"), deleteAccount, {
      kind: "danger",
      beside: button(t("Cancel"), () => close()),
    }),
  );
}

/**
 * What deleting the account does to one of its clubs.
 * @param {Api.Club} club
 * @param {Api.Me} me
 */
function fateOf({ name, owner, members }, me) {
  const club = h("b", h("bdi", name));
  if (members.length === 1) return rich("{club} ends, since you are its only member.", { club });
  if (owner.id === me.id) return rich("{club} passes to its longest-standing member.", { club });
  return rich("You leave {club}.", { club });
}

/** @type {Submit} */
async function deleteAccount(values, unanswered) {
  const token = session?.token;
  // OpenAPI 3.0 cannot describe the body of a DELETE, so the generated types forbid one.
  const body = /** @type {never} */ (values);
  await request("DELETE", "/me", body).catch(async (error) => {
    // After a lost answer, a 401 may mean that the account has gone already, and its token with it.
    if (!unanswered.length || error.status !== 401 || (await isSignedIn())) throw error;
  });
  if (session?.token === token) forgetPlayer();
  notify(t("Your account is deleted."));
}

const isSignedIn = () =>
  get("/me").then(
    () => true,
    (error) => error.status !== 401,
  );
