// One club: this week's scorecard, its champions, tee times, today's boards and members.

/** @import { Visit } from "../router.js" */

import { signInLink } from "../account/fields.js";
import { ensurePlayer, get } from "../api.js";
import { boardTable } from "../boards/board-table.js";
import { honoursBoard } from "../boards/honours.js";
import { h, link } from "../dom.js";
import { page, panel, signpost } from "../layout.js";
import { teeTimesPanel } from "../match/tee-times.js";
import { modeName } from "../modes.js";
import { sharedModes } from "../record/own-days.js";
import { tabs } from "../shared/lists.js";
import { count } from "../words.js";
import { invitePanel, membersPanel, ownerPanel } from "./members.js";
import { webhooksPanel } from "./webhooks.js";
import { weekPanel } from "./week.js";

/** @param {Visit} visit */
export async function clubPage({ params: [id], query, signal }) {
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
  const modes = sharedModes();
  const mode = modes.find((each) => each === query.get("mode")) ?? modes[0];
  const today = await get(`/leaderboards/${mode}?club=${id}&limit=10`);
  const [week, honours, teeTimes] = await Promise.all([
    weekPanel(club, mode, today.period),
    honoursBoard(club),
    teeTimesPanel(club),
  ]);
  /** @param {string} each */
  const addressFor = (each) => `#/clubs/${id}?mode=${each}`;
  const modeLinks = modes.map((each) => [modeName(each), addressFor(each)]);
  return page(
    h("bdi", club.name),
    count(club.members.length, "member"),
    tabs("Competition", modeLinks, addressFor(mode)),
    week,
    honours,
    teeTimes,
    todayPanel(today, club),
    invitePanel(club, me),
    membersPanel(club, me),
    club.owner.id === me.id && (await webhooksPanel(club, signal)),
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
