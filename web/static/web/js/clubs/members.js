// Who is in a club and who is waiting to join, with what an organiser can do about each.

import { get, post, request } from "../api.js";
import { button, h } from "../dom.js";
import { actions, panel } from "../layout.js";
import { confirmed, dialog } from "../messages.js";
import { option } from "../shared/forms.js";
import { everyItem } from "../shared/lists.js";
import { playerLink } from "../shared/player-link.js";
import { task } from "../task.js";
import { number } from "../words.js";
import { changed, unlessGone } from "./changes.js";
import { organises } from "./roles.js";

/** @type {Record<string, string>} */
const ROLE_NAMES = { owner: "Owner", organiser: "Organiser" };
const ROLE_ORDER = ["owner", "organiser", "member"];

/** @param {Api.Club} club */
export async function requestsPanel(club) {
  const waiting = await everyItem(await get(`/clubs/${club.id}/requests?limit=200`));
  const rows = waiting.toReversed().map(({ player, removed_before }) => {
    const admit = task(
      "Admit",
      async () => {
        await post(`/clubs/${club.id}/requests/${player.id}`);
        await changed(`${player.username} is in the club.`);
      },
      "primary",
    );
    const refuse = task("Refuse", async () => {
      await request("DELETE", `/clubs/${club.id}/requests/${player.id}`).catch(unlessGone);
      await changed(`${player.username} is refused.`);
    });
    admit.ariaLabel = `Admit ${player.username}`;
    refuse.ariaLabel = `Refuse ${player.username}`;
    const note = removed_before && h("span.quiet", "Was removed from this club");
    return h("li", h("div", playerLink(player), note), actions(admit, refuse));
  });
  return rows.length > 0 && panel("Waiting to join", h("ul.rows", rows));
}

/** @type {(club: Api.Club, me: Api.PlayerName) => HTMLElement} */
export function membersPanel(club, me) {
  const owns = club.owner.id === me.id;
  const removes = organises(club, me);
  const sorted = club.members.toSorted(
    (a, b) =>
      ROLE_ORDER.indexOf(a.role) - ROLE_ORDER.indexOf(b.role) ||
      a.username.localeCompare(b.username),
  );
  const rows = sorted.map((member) => {
    const mayChange = member.id !== me.id && (owns || (removes && member.role === "member"));
    const control = mayChange && task(owns ? "Change" : "Remove", () => manage(club, member, owns));
    if (control) {
      control.ariaLabel = owns ? `Change ${member.username}` : `Remove ${member.username}`;
    }
    return h(
      "li",
      h(
        "div",
        playerLink(member),
        member.role in ROLE_NAMES && h("span.badge", ROLE_NAMES[member.role]),
        member.handicap !== null && h("span.quiet", `Handicap ${number(member.handicap)}`),
      ),
      control,
    );
  });
  return panel("Members", h("ul.rows.members", rows));
}

/** @type {(club: Api.Club, member: Api.Member, owns: boolean) => Promise<void>} */
async function manage(club, member, owns) {
  const { id, username } = member;
  const choice = owns ? await chooseFor(member) : "remove";
  if (choice === "remove") return remove(club, member);
  const warning = "They can then end the club or remove you. You stay on as an organiser.";
  const question = `Hand the club over to ${username}?`;
  if (!choice || (choice === "owner" && !(await confirmed(question, warning, "Hand over")))) return;
  await request("PATCH", `/clubs/${club.id}/members/${id}`, { role: choice });
  /** @type {Record<string, string>} */
  const done = {
    owner: `${username} now owns the club.`,
    organiser: `${username} is now an organiser.`,
    member: `${username} is no longer an organiser.`,
  };
  await changed(done[choice]);
}

/** @param {Api.Member} member */
const chooseFor = ({ username, role }) =>
  dialog(
    username,
    h("p", "Organisers run competitions and tee times, and admit and remove members."),
    (close) => [
      role === "member"
        ? button("Make an organiser", () => close("organiser"), "primary")
        : button("Make an ordinary member", () => close("member")),
      button("Hand the club over", () => close("owner")),
      button("Remove", () => close("remove"), "danger"),
      button("Cancel", () => close("")),
    ],
  );

/** @type {(club: Api.Club, member: Api.Member) => Promise<void>} */
async function remove(club, { id, username }) {
  const strike = option(
    { type: "checkbox" },
    "Also take away their titles",
    "For a cheat. They pass to the runners-up, for good.",
  );
  const body = [h("p", "They can come back only if an organiser admits them."), strike];
  const answer = await dialog(`Remove ${username}?`, body, (close) => [
    button("Cancel", () => close("no")),
    button("Remove", () => close("yes"), "danger"),
  ]);
  if (answer !== "yes") return;
  const struck = strike.querySelector(":checked") !== null;
  await request("DELETE", `/clubs/${club.id}/members/${id}?strike_off=${struck}`).catch(unlessGone);
  await changed(`${username} is removed.`);
}
