// The player's clubs, starting one, and accepting an invitation.

import { ensurePlayer, get, post } from "../api.js";
import { h, link } from "../dom.js";
import { actions, mascot, page, panel } from "../layout.js";
import { notify } from "../messages.js";
import { redirect } from "../router.js";
import { session } from "../session.js";
import { count } from "../words.js";
import { field, form, input } from "./forms.js";
import { paged } from "./lists.js";

export async function clubsPage() {
  const clubs = session ? await get("/clubs") : { results: [] };
  const list = h("ul.rows");
  const more = paged(list, clubs, ({ id, name, members }) =>
    h(
      "li",
      h("a", { href: `#/clubs/${id}` }, h("bdi", name)),
      h("span.quiet", count(members.length, "member")),
    ),
  );

  async function create({ name }) {
    await ensurePlayer();
    location.hash = `#/clubs/${(await post("/clubs", { name })).id}`;
  }
  // People paste the whole link as often as the code at its end.
  const joinPasted = ({ invite_code: text }) => join(text.trim().split("/").at(-1));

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
        form(field("Invite link or code", input("invite_code", plain)), "Join", joinPasted),
      ),
    ),
  );
}

async function join(code) {
  await ensurePlayer();
  const club = await post("/clubs/join", { invite_code: code }).catch((error) => {
    if (error.status === 404) error.message = "That invitation is not valid. Ask for a new link.";
    throw error;
  });
  notify(`Welcome to ${club.name}.`);
  await redirect(`#/clubs/${club.id}`);
}

/** Joining shows the player's name to the club, so opening a link is not enough. */
export function invitationPage({ params: [code] }) {
  const who = session ? h("bdi", session.player.username) : "a guest";
  return page(
    "You are invited",
    "to a private club",
    h(
      "section.panel.signpost",
      mascot(19),
      h("p", "Its members will see your name and scores. You will join as ", h("b", who), "."),
      form(null, "Join the club", () => join(code)),
      (session?.player.guest ?? true) &&
        actions(link("Sign in first", `#/account?then=join/${code}`)),
    ),
  );
}
