// Who is in a club and who is waiting to join, with what an organiser can do about each.

import { get, post, request } from "../api.js";
import { option } from "../common/forms.js";
import { everyItem } from "../common/lists.js";
import { playerLink } from "../common/player-link.js";
import { button, h } from "../dom.js";
import { t } from "../language.js";
import { actions, panel } from "../layout.js";
import { confirmed, dialog } from "../messages.js";
import { task } from "../task.js";
import { changed, unlessGone } from "./changes.js";
import { organises } from "./roles.js";

/** @type {Record<string, string>} */
const ROLE_NAMES = { owner: t("Owner"), organiser: t("Organiser") };
const ROLE_ORDER = ["owner", "organiser", "member"];

/** @param {Api.Club} club */
export async function requestsPanel(club) {
  const waiting = await everyItem(await get(`/clubs/${club.id}/requests?limit=200`));
  const rows = waiting.toReversed().map(({ player, removed_before }) => {
    const admit = task(
      t("Admit"),
      async () => {
        await post(`/clubs/${club.id}/requests/${player.id}`);
        await changed(t("{name} is in the club.", { name: player.username }));
      },
      "primary",
    );
    const refuse = task(t("Refuse"), async () => {
      await request("DELETE", `/clubs/${club.id}/requests/${player.id}`).catch(unlessGone);
      await changed(t("{name} is refused.", { name: player.username }));
    });
    admit.ariaLabel = t("Admit {name}", { name: player.username });
    refuse.ariaLabel = t("Refuse {name}", { name: player.username });
    const note = removed_before && h("span.quiet", t("Was removed from this club"));
    return h("li", h("div", playerLink(player), note), actions(admit, refuse));
  });
  return rows.length > 0 && panel(t("Waiting to join"), h("ul.rows", rows));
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
    const control =
      mayChange && task(owns ? t("Change") : t("Remove"), () => manage(club, member, owns));
    if (control) {
      control.ariaLabel = owns
        ? t("Change {name}", { name: member.username })
        : t("Remove {name}", { name: member.username });
    }
    return h(
      "li",
      h(
        "div",
        playerLink(member),
        member.role in ROLE_NAMES && h("span.badge", ROLE_NAMES[member.role]),
        member.handicap !== null &&
          h("span.quiet", t("Handicap {handicap}", { handicap: member.handicap })),
      ),
      control,
    );
  });
  return panel(t("Members"), h("ul.rows.members", rows));
}

/** @type {(club: Api.Club, member: Api.Member, owns: boolean) => Promise<void>} */
async function manage(club, member, owns) {
  const { id, username } = member;
  const choice = owns ? await chooseFor(member) : "remove";
  if (choice === "remove") return remove(club, member);
  const warning = t("They can then end the club or remove you. You stay on as an organiser.");
  const question = t("Hand the club over to {name}?", { name: username });
  if (!choice || (choice === "owner" && !(await confirmed(question, warning, t("Hand over")))))
    return;
  await request("PATCH", `/clubs/${club.id}/members/${id}`, { role: choice });
  /** @type {Record<string, string>} */
  const done = {
    owner: t("{name} now owns the club.", { name: username }),
    organiser: t("{name} is now an organiser.", { name: username }),
    member: t("{name} is no longer an organiser.", { name: username }),
  };
  await changed(done[choice]);
}

/** @param {Api.Member} member */
const chooseFor = ({ username, role }) =>
  dialog(
    username,
    h("p", t("Organisers run competitions and tee times, and admit and remove members.")),
    (close) => [
      role === "member"
        ? button(t("Make an organiser"), () => close("organiser"), "primary")
        : button(t("Make an ordinary member"), () => close("member")),
      button(t("Hand the club over"), () => close("owner")),
      button(t("Remove"), () => close("remove"), "danger"),
      button(t("Cancel"), () => close("")),
    ],
  );

/** @type {(club: Api.Club, member: Api.Member) => Promise<void>} */
async function remove(club, { id, username }) {
  const strike = option(
    { type: "checkbox" },
    t("Also take away their titles"),
    t("For a cheat. They pass to the runners-up, for good."),
  );
  const body = [h("p", t("They can come back only if an organiser admits them.")), strike];
  const answer = await dialog(t("Remove {name}?", { name: username }), body, (close) => [
    button(t("Cancel"), () => close("no")),
    button(t("Remove"), () => close("yes"), "danger"),
  ]);
  if (answer !== "yes") return;
  const struck = strike.querySelector(":checked") !== null;
  await request("DELETE", `/clubs/${club.id}/members/${id}?strike_off=${struck}`).catch(unlessGone);
  await changed(t("{name} is removed.", { name: username }));
}
