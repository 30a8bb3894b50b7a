// One club: today's boards, its invitation and its members.

import { ensurePlayer, get, post, request } from "../api.js";
import { button, h } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { confirmed, copy, notify } from "../messages.js";
import { modeName } from "../modes.js";
import { redirect, showPage } from "../router.js";
import { addressOf } from "../table/share.js";
import { task } from "../task.js";
import { count } from "../words.js";
import { field, form, input } from "./forms.js";
import { boardTable } from "./leaderboard.js";

export async function clubPage({ params: [id] }) {
  const me = await ensurePlayer();
  const club = await get(`/clubs/${id}`);
  const boards = await Promise.all(
    ["daily", "medal"].map((mode) => get(`/leaderboards/${mode}?club=${id}&limit=10`)),
  );
  const owns = club.owner.id === me.id;
  return page(
    h("bdi", club.name),
    count(club.members.length, "member"),
    h(
      "div.tiles",
      boards.map((board) => boardPanel(board, club)),
    ),
    invitePanel(club, owns),
    membersPanel(club, me, owns),
    owns && ownerPanel(club),
  );
}

/** A button that asks first, does its work, says so, and then shows `then` or this page again. */
function grave(label, [question, warning], work, done, then) {
  async function run() {
    if (!(await confirmed(question, warning, label))) return;
    await work();
    notify(done);
    await (then ? redirect(then) : showPage());
  }
  return task(label, run, "danger");
}

const boardPanel = (board, club) =>
  panel(
    `${modeName(board.mode)}, today`,
    board.players ? boardTable(board).table : h("p.quiet", "No member has a score yet."),
    h("p", h("a", { href: `#/boards/${board.mode}?club=${club.id}` }, "The whole club board")),
  );

function invitePanel(club, owns) {
  const address = addressOf(`#/join/${club.invite_code}`);
  const shown = h("input", { readonly: true, value: address, onfocus: () => shown.select() });
  const renew = grave(
    "Renew link",
    ["Renew the invite link?", "The old link will stop working. Members stay."],
    () => post(`/clubs/${club.id}/invite`),
    "There is a new invite link.",
  );
  return panel(
    "Invite",
    field("Invite link", shown, "Anyone who has it can join."),
    actions(
      button("Copy link", () => copy(address, "The invite link is copied."), "primary"),
      owns && renew,
    ),
  );
}

function membersPanel(club, me, owns) {
  const remove = ({ id }) => request("DELETE", `/clubs/${club.id}/members/${id}`);
  const heir =
    club.members.length > 1 ? "It passes to its longest-standing member." : "It will end.";
  const leave = grave(
    "Leave",
    ["Leave this club?", owns ? heir : "You will need an invite link to come back."],
    () => remove(me),
    "You have left the club.",
    "#/clubs",
  );
  function expel(member) {
    const control = grave(
      "Remove",
      [`Remove ${member.username}?`, "They can come back unless you also renew the invite link."],
      () => remove(member),
      `${member.username} is removed.`,
    );
    control.setAttribute("aria-label", `Remove ${member.username}`);
    return control;
  }
  const row = (member) =>
    h(
      "li",
      h("span", h("bdi", member.username), member.id === club.owner.id && h("span.badge", "Owner")),
      member.id === me.id ? leave : owns && expel(member),
    );
  return panel("Members", h("ul.rows", club.members.map(row)));
}

function ownerPanel(club) {
  async function rename(changes) {
    await request("PATCH", `/clubs/${club.id}`, changes);
    notify("The club is renamed.");
    await showPage();
  }
  return panel(
    "Manage",
    form(field("Club name", input("name", { value: club.name })), "Rename", rename),
    actions(
      grave(
        "End the club",
        ["End this club?", "It ends for every member. Their scores stay on the public boards."],
        () => request("DELETE", `/clubs/${club.id}`),
        "The club has ended.",
        "#/clubs",
      ),
    ),
  );
}
