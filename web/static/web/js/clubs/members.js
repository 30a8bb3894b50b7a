// Who is in a club: inviting, leaving and removing, and the owner's controls.

import { post, request } from "../api.js";
import { button, h } from "../dom.js";
import { actions, panel } from "../layout.js";
import { confirmed, copy, notify } from "../messages.js";
import { redirect, showPage } from "../router.js";
import { field, form, input } from "../shared/forms.js";
import { playerLink } from "../shared/player-link.js";
import { addressOf } from "../table/share.js";
import { task } from "../task.js";
import { number } from "../words.js";

/**
 * A button that asks first, does its work, says so, and then shows `destination` or this page again.
 * @param {string} label
 * @param {{question: string, warning: string, done: string, destination?: string}} words
 * @param {() => Promise<unknown>} work
 */
function confirmButton(label, { question, warning, done, destination }, work) {
  async function run() {
    if (!(await confirmed(question, warning, label))) return;
    await work();
    notify(done);
    await (destination ? redirect(destination) : showPage());
  }
  return task(label, run, "danger");
}

/**
 * @param {Api.Club} club
 * @param {Api.PlayerName} me
 */
export function invitePanel(club, me) {
  const address = addressOf(`#/join/${club.invite_code}`);
  const shown = h("input", { readonly: true, value: address });
  shown.addEventListener("focus", () => shown.select());
  const renew = confirmButton(
    "Renew link",
    {
      question: "Renew the invite link?",
      warning: "The old link will stop working. Members stay.",
      done: "There is a new invite link.",
    },
    () => post(`/clubs/${club.id}/invite`),
  );
  return panel(
    "Invite",
    field("Invite link", shown, "Anyone who has it can join."),
    actions(
      button("Copy link", () => copy(address, "The invite link is copied."), "primary"),
      club.owner.id === me.id && renew,
    ),
  );
}

/**
 * @param {Api.Club} club
 * @param {Api.PlayerName} me
 */
export function membersPanel(club, me) {
  const rows = club.members.map((member) =>
    h(
      "li",
      h(
        "div",
        playerLink(member),
        member.id === club.owner.id && h("span.badge", "Owner"),
        member.handicap !== null && h("span.quiet", `Handicap ${number(member.handicap)}`),
      ),
      member.id === me.id
        ? leaveButton(club, me)
        : club.owner.id === me.id && removeButton(club, member),
    ),
  );
  return panel("Members", h("ul.rows", rows));
}

/** @type {(club: Api.Club, me: Api.PlayerName) => HTMLElement} */
function leaveButton(club, me) {
  const clubsFate =
    club.members.length > 1 ? "It passes to its longest-standing member." : "It will end.";
  return confirmButton(
    "Leave",
    {
      question: "Leave this club?",
      warning: club.owner.id === me.id ? clubsFate : "You will need an invite link to come back.",
      done: "You have left the club.",
      destination: "#/clubs",
    },
    () => request("DELETE", `/clubs/${club.id}/members/${me.id}`),
  );
}

/** @type {(club: Api.Club, member: Api.PlayerName) => HTMLElement} */
function removeButton(club, { id, username }) {
  const control = confirmButton(
    "Remove",
    {
      question: `Remove ${username}?`,
      warning: "They can come back unless you also renew the invite link.",
      done: `${username} is removed.`,
    },
    () => request("DELETE", `/clubs/${club.id}/members/${id}`),
  );
  control.setAttribute("aria-label", `Remove ${username}`);
  return control;
}

/** @param {Api.Club} club */
export function ownerPanel(club) {
  /** @type {import("../shared/forms.js").Submit} */
  async function rename({ name }) {
    await request("PATCH", `/clubs/${club.id}`, { name });
    notify("The club is renamed.");
    await showPage();
  }
  const end = confirmButton(
    "End the club",
    {
      question: "End this club?",
      warning: "It ends for every member. Their scores stay on the public boards.",
      done: "The club has ended.",
      destination: "#/clubs",
    },
    () => request("DELETE", `/clubs/${club.id}`),
  );
  return panel(
    "Manage",
    form(field("Club name", input("name", { value: club.name })), "Rename", rename),
    actions(end),
  );
}
