// The player's clubs, and the forms that start or join one.

/** @import { Submit } from "../common/forms.js" */

import { ensurePlayer, get, post, request } from "../api.js";
import { field, form, input } from "../common/forms.js";
import { inviteCode } from "../common/invite-code.js";
import { everyItem, paged } from "../common/lists.js";
import { h } from "../dom.js";
import { plural, t } from "../language.js";
import { page, panel } from "../layout.js";
import { session } from "../session.js";
import { task } from "../task.js";
import { changed, unlessGone } from "./changes.js";
import { isNameless, joinClub } from "./invitation.js";

export const ownClubs = async () => (session ? everyItem(await get("/clubs?limit=200")) : []);

export async function clubsPage() {
  const [clubs, waiting] = await Promise.all([
    session ? get("/clubs") : { results: [], next: null },
    session ? get("/me/requests").then(everyItem) : [],
  ]);
  const list = h("ul.rows");
  const more = await paged("clubs", list, clubs, clubRow);
  const none = t("A club is a private set of leaderboards for friends, family or the office.");
  const plain = { autocomplete: "off", autocapitalize: "none" };
  return page(
    t("Clubs"),
    t("Play against people you know"),
    waiting.length > 0 && panel(t("Waiting to join"), h("ul.rows", waiting.map(requestRow))),
    panel(t("Your clubs"), clubs.results.length ? [list, more] : h("p", none)),
    h(
      "div.tiles",
      panel(
        t("Start a club"),
        form(
          field(t("Club name"), input("name", { autocomplete: "off" })),
          t("Start the club"),
          create,
        ),
      ),
      panel(
        t("Join a club"),
        form(field(t("Invite link or code"), input("invite_code", plain)), t("Join"), join),
      ),
    ),
  );
}

/** @param {Api.Club} club */
const clubRow = ({ id, name, members }) =>
  h(
    "li",
    h("a", { href: `#/clubs/${id}` }, h("bdi", name)),
    h("span.quiet", plural("{n} member", "{n} members", members.length)),
  );

/** @param {Api.JoinRequest} request */
const requestRow = ({ club }) =>
  h(
    "li",
    h("div", h("bdi", club.name), h("span.quiet", t("An organiser has yet to admit you."))),
    task(t("Take back"), async () => {
      await request("DELETE", `/clubs/${club.id}/requests/me`).catch(unlessGone);
      await changed(t("You have taken your request back."));
    }),
  );

/** @type {Submit} */
async function join({ invite_code }) {
  const code = inviteCode(invite_code);
  // The invitation's own page asks for a name.
  if (code && isNameless()) location.hash = `#/join/${code}`;
  else await joinClub(code || invite_code);
}

/** @type {Submit} */
async function create({ name }, unanswered) {
  const me = await ensurePlayer();
  // An attempt whose answer was lost may have made the club already.
  const made = (unanswered.length ? await ownClubs() : []).find(
    (club) => club.name === name.trim() && club.owner.id === me.id,
  );
  location.hash = `#/clubs/${(made ?? (await post("/clubs", { name }))).id}`;
}
