// One club: today's boards, its invitation and its members.

/** @import { Visit } from "../router.js" */

import { ensurePlayer, get } from "../api.js";
import { h, link } from "../dom.js";
import { page, panel, signpost } from "../layout.js";
import { allModes, isShared, modeName } from "../modes.js";
import { count } from "../words.js";
import { signInLink } from "./account-fields.js";
import { boardTable } from "./board-table.js";
import { invitePanel, membersPanel, ownerPanel } from "./club-members.js";

/** @param {Visit} visit */
export async function clubPage({ params: [id] }) {
  const me = await ensurePlayer();
  const club = await get(`/clubs/${id}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (!club) {
    return signpost(
      "Not one of your clubs",
      "You are not in this club, or it has ended. To join it, ask a member for the invite link.",
      link("Your clubs", "#/clubs", "primary"),
      signInLink("Sign in"),
    );
  }
  const modes = allModes().filter(({ mode }) => isShared(mode));
  const boards = await Promise.all(
    modes.map(({ mode }) => get(`/leaderboards/${mode}?club=${id}&limit=10`)),
  );
  return page(
    h("bdi", club.name),
    count(club.members.length, "member"),
    h(
      "div.tiles",
      boards.map((board) => todayPanel(board, club)),
    ),
    invitePanel(club, me),
    membersPanel(club, me),
    club.owner.id === me.id && ownerPanel(club),
  );
}

/**
 * @param {Api.Board} board
 * @param {Api.Club} club
 */
function todayPanel(board, club) {
  const { table, body, row } = boardTable(board);
  body.append(...board.results.map(row));
  return panel(
    `${modeName(board.mode)}, today`,
    board.players ? table : h("p.quiet", "No member has a score yet."),
    h("p", h("a", { href: `#/boards/${board.mode}?club=${club.id}` }, "The whole club board")),
  );
}
