// A club's second page: its members, its invite link, its chat and its settings.

/** @import { Visit } from "../router.js" */

import { getIfPossible, post, request } from "../api.js";
import { field, form, input, option } from "../common/forms.js";
import { button, h } from "../dom.js";
import { inContext, t } from "../language.js";
import { languageOptions } from "../language-choice.js";
import { actions, page, panel } from "../layout.js";
import { copy } from "../messages.js";
import { addressOf } from "../table/share.js";
import { changed, confirmButton, unlessGone } from "./changes.js";
import { membersPanel, requestsPanel } from "./members.js";
import { forMembers, organises } from "./roles.js";
import { webhooksPanel } from "./webhooks.js";

/** @param {Visit} visit */
export const managePage = ({ params: [id], signal }) =>
  forMembers(id, async (club, me) => {
    const owns = club.owner.id === me.id;
    const [requests, webhooks, site] = await Promise.all([
      organises(club, me) && requestsPanel(club),
      owns && webhooksPanel(club, signal),
      owns ? getIfPossible("/site") : null,
    ]);
    return page(
      t("Members and settings"),
      h("a", { href: `#/clubs/${id}` }, h("bdi", club.name)),
      requests,
      invitePanel(club, owns && renewButton(club)),
      owns && settingsPanel(club, site?.languages ?? []),
      webhooks,
      membersPanel(club, me),
      panel(null, actions(leaveButton(club, me), owns && endButton(club))),
    );
  });

/**
 * @param {Api.Club} club
 * @param {import("../dom.js").Child} [beside] Another button.
 */
export function invitePanel(club, beside) {
  const address = addressOf(`#/join/${club.invite_code}`);
  const shown = h("input", { readonly: true, value: address });
  shown.addEventListener("focus", () => shown.select());
  const hint = club.approval
    ? t("Anyone who has it can ask to join.")
    : t("Anyone who has it can join.");
  return panel(
    t("Invite"),
    field(t("Invite link"), shown, hint),
    actions(
      button(t("Copy link"), () => copy(address, t("The invite link is copied.")), "primary"),
      beside,
    ),
  );
}

/** @param {Api.Club} club */
const renewButton = (club) =>
  confirmButton(
    t("Renew link"),
    {
      question: t("Renew the invite link?"),
      warning: t("The old link will stop working. Members stay."),
      done: t("There is a new invite link."),
    },
    () => post(`/clubs/${club.id}/invite`),
  );

/** @type {(club: Api.Club, languages: string[]) => HTMLElement} */
function settingsPanel(club, languages) {
  const menu = h("select", { name: "language" }, languageOptions(languages, club.language));
  const fields = [
    field(t("Club name"), input("name", { value: club.name })),
    languages.length > 1 && field(t("Language of the club’s chat"), menu),
    option(
      { type: "checkbox", name: "approval", checked: club.approval },
      t("Approve new members"),
      t("Those who follow the link wait until an organiser admits them."),
    ),
  ];
  /** @type {import("../common/forms.js").Submit} */
  async function save({ name, language, approval }) {
    await request("PATCH", `/clubs/${club.id}`, { name, language, approval: Boolean(approval) });
    await changed(t("The club’s settings are saved."));
  }
  return panel(t("Settings"), form(fields, t("Save"), save, { kind: "plain" }));
}

/** @type {(club: Api.Club, me: Api.PlayerName) => HTMLElement} */
function leaveButton(club, me) {
  const clubsFate =
    club.members.length > 1
      ? t("It passes to its first organiser, or else to its longest-standing member.")
      : t("It will end.");
  return confirmButton(
    inContext("a club", "Leave"),
    {
      question: t("Leave this club?"),
      warning:
        club.owner.id === me.id ? clubsFate : t("You will need an invite link to come back."),
      done: t("You have left the club."),
      destination: "#/clubs",
    },
    () => request("DELETE", `/clubs/${club.id}/members/${me.id}`).catch(unlessGone),
  );
}

/** @param {Api.Club} club */
const endButton = (club) =>
  confirmButton(
    t("End the club"),
    {
      question: t("End this club?"),
      warning: t("It ends for every member. Their scores stay on the public boards."),
      done: t("The club has ended."),
      destination: "#/clubs",
    },
    () => request("DELETE", `/clubs/${club.id}`).catch(unlessGone),
  );
