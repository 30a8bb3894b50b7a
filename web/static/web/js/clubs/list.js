// The player's clubs, and the forms that start or join one.

/** @import { Submit } from "../shared/forms.js" */

import { ensurePlayer, get, post } from "../api.js";
import { h } from "../dom.js";
import { page, panel } from "../layout.js";
import { session } from "../session.js";
import { field, form, input } from "../shared/forms.js";
import { inviteCode } from "../shared/invite-code.js";
import { everyItem, paged } from "../shared/lists.js";
import { count } from "../words.js";
import { joinClub } from "./invitation.js";

export const ownClubs = async () => (session ? everyItem(await get("/clubs?limit=200")) : []);

export async function clubsPage() {
  const clubs = session ? await get("/clubs") : { results: [], next: null };
  const list = h("ul.rows");
  const more = await paged("clubs", list, clubs, clubRow);
  const none = "A club is a private set of leaderboards for friends, family or the office.";
  const plain = { autocomplete: "off", autocapitalize: "none" };
  return page(
    "Clubs",
    "Play against people you know",
    panel("Your clubs", clubs.results.length ? [list, more] : h("p", none)),
    h(
      "div.tiles",
      panel(
        "Start a club",
        form(field("Club name", input("name", { autocomplete: "off" })), "Start the club", create),
      ),
      panel(
        "Join a club",
        form(field("Invite link or code", input("invite_code", plain)), "Join", (values) =>
          joinClub(inviteCode(values.invite_code) || values.invite_code),
        ),
      ),
    ),
  );
}

/** @param {Api.Club} club */
const clubRow = ({ id, name, members }) =>
  h(
    "li",
    h("a", { href: `#/clubs/${id}` }, h("bdi", name)),
    h("span.quiet", count(members.length, "member")),
  );

/** @type {Submit} */
async function create({ name }, unanswered) {
  const me = await ensurePlayer();
  // An attempt whose answer was lost may have made the club already.
  const made = (unanswered.length ? await ownClubs() : []).find(
    (club) => club.name === name.trim() && club.owner.id === me.id,
  );
  location.hash = `#/clubs/${(made ?? (await post("/clubs", { name }))).id}`;
}
