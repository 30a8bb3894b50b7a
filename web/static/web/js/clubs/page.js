// One club: this week's scorecard, its tee times and its champions.

/** @import { Visit } from "../router.js" */

import { get } from "../api.js";
import { honoursBoard } from "../boards/honours.js";
import { h, link } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { teeTimesPanel } from "../match/tee-times.js";
import { modeName } from "../modes.js";
import { tabs } from "../shared/lists.js";
import { count } from "../words.js";
import { invitePanel } from "./manage.js";
import { forMembers, organises } from "./roles.js";
import { weekPanel } from "./week.js";

const MODES = ["medal", "daily"];
/** A club this small needs members more than anything else, so its link is on its first page. */
const FEW_MEMBERS = 4;

/** @param {Visit} visit */
export const clubPage = ({ params: [id], query }) =>
  forMembers(id, async (club, me) => {
    const mode = MODES.find((each) => each === query.get("mode")) ?? MODES[0];
    const [week, honours, teeTimes, requests] = await Promise.all([
      weekPanel(club, mode),
      honoursBoard(club),
      teeTimesPanel(club),
      organises(club, me) ? get(`/clubs/${id}/requests?limit=1`) : null,
    ]);
    /** @param {string} each */
    const addressFor = (each) => `#/clubs/${id}?mode=${each}`;
    const modeLinks = MODES.map((each) => [modeName(each), addressFor(each)]);
    const manage = `#/clubs/${id}/members`;
    return page(
      h("bdi", club.name),
      count(club.members.length, "member"),
      Boolean(requests?.results.length) &&
        panel(null, h("p", "Someone is waiting to join."), actions(link("See who", manage))),
      tabs("Club", [...modeLinks, ["Members", manage]], addressFor(mode)),
      week,
      club.members.length < FEW_MEMBERS && invitePanel(club),
      teeTimes,
      honours,
    );
  });
