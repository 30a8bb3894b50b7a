// One club: its running competition or this week's scorecard, its tee times and its champions.

/** @import { Visit } from "../router.js" */

import { get } from "../api.js";
import { honoursBoard } from "../boards/honours.js";
import { tabs } from "../common/lists.js";
import { competitionsPanel, leadPanel, unfinishedIn } from "../competitions/in-club.js";
import { h, link } from "../dom.js";
import { plural, t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { teeTimesPanel } from "../match/tee-times.js";
import { modeName } from "../modes.js";
import { invitePanel } from "./manage.js";
import { forMembers, organises } from "./roles.js";
import { weekPanel } from "./week.js";

const MODES = ["medal", "daily"];
/** A club this small needs members more than anything else, so its link is on its first page. */
const FEW_MEMBERS = 4;

/** @param {Visit} visit */
export const clubPage = ({ params: [id], query }) =>
  forMembers(id, async (club, me) => {
    const organiser = organises(club, me);
    const [competitions, honours, teeTimes, requests] = await Promise.all([
      unfinishedIn(club),
      honoursBoard(club),
      teeTimesPanel(club),
      organiser ? get(`/clubs/${id}/requests?limit=1`) : null,
    ]);
    const running = competitions.find(({ status }) => status === "playing");
    const mode = MODES.find((each) => each === query.get("mode"));
    const lead = mode ? undefined : running;
    /** @param {string} each */
    const addressFor = (each) => `#/clubs/${id}?mode=${each}`;
    const [home, manage] = [`#/clubs/${id}`, `#/clubs/${id}/members`];
    const links = [
      ...(running ? [[running.format === "league" ? t("League") : t("Knock-out"), home]] : []),
      ...MODES.map((each) => [modeName(each), addressFor(each)]),
      [t("Members"), manage],
    ];
    const others = competitions.filter((each) => each !== lead);
    return page(
      h("bdi", club.name),
      plural("{n} member", "{n} members", club.members.length),
      Boolean(requests?.results.length) &&
        panel(null, h("p", t("Someone is waiting to join.")), actions(link(t("See who"), manage))),
      tabs(t("Club"), links, lead ? home : addressFor(mode ?? MODES[0])),
      await (lead ? leadPanel(lead) : weekPanel(club, mode ?? MODES[0])),
      club.members.length < FEW_MEMBERS && invitePanel(club),
      competitionsPanel(club, others, organiser),
      teeTimes,
      honours,
    );
  });
