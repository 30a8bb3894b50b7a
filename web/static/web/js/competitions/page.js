// One competition: what is at stake, the standings or the draw, and the organisers' note.

/** @import { Visit } from "../router.js" */

import { signInLink } from "../account/fields.js";
import { ensurePlayer, get, getIfPossible, now, post, request } from "../api.js";
import { changed, confirmButton } from "../clubs/changes.js";
import { organises } from "../clubs/roles.js";
import { paged } from "../common/lists.js";
import { playerLink } from "../common/player-link.js";
import { h, link, sprite } from "../dom.js";
import { inContext, t } from "../language.js";
import { actions, page, panel, signpost } from "../layout.js";
import { showPage } from "../router.js";
import { rememberPlayer } from "../session.js";
import { task } from "../task.js";
import { bracket } from "./bracket.js";
import { leagueTable } from "./table.js";
import {
  currentRound,
  hasPassed,
  isKnockedOut,
  rules,
  stake,
  summary,
  whatIsNext,
} from "./words.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Draw a page of a competition, or tell an outsider how to see it.
 * @param {string} id
 * @param {(competition: Api.Competition, club: Api.Club, organiser: boolean) => Promise<HTMLElement>} draw
 */
export async function forCompetition(id, draw) {
  const me = await ensurePlayer();
  const competition = await get(`/competitions/${id}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (!competition) {
    return signpost(
      t("Not one of your competitions"),
      t("Only its club’s members can see it. To join the club, ask a member for the invite link."),
      link(t("Your clubs"), "#/clubs", "primary"),
      signInLink(t("Sign in")),
    );
  }
  const club = await get(`/clubs/${competition.club.id}`);
  return draw(competition, club, organises(club, me));
}

/** @param {Visit} visit */
export const competitionPage = ({ params: [id], signal }) =>
  forCompetition(id, async (competition, club, organiser) => {
    const { name, note, entered, status } = competition;
    redrawWhenItMovesOn(competition, signal);
    const mayWithdraw = entered && status !== "cancelled" && !isKnockedOut(competition);
    return page(
      h("bdi", name),
      h("a", { href: `#/clubs/${club.id}` }, h("bdi", club.name)),
      panel(null, h("p.quiet", summary(competition)), headline(competition)),
      await resultsPanel(competition),
      note !== "" && panel(t("From the organisers"), h("p.note", { dir: "auto" }, note)),
      panel(
        t("How it is played"),
        h(
          "p",
          t(
            "Play each day’s Medal, whenever you like. It earns 15 points less your strokes, and always at least one.",
          ),
        ),
        h("p", rules(competition)),
        actions(
          organiser && link(t("Manage"), `#/competitions/${id}/manage`),
          mayWithdraw && status !== "final" && withdrawButton(competition),
        ),
      ),
    );
  });

/**
 * What the player came to learn, and the one thing to do about it.
 * @param {Api.Competition} competition
 */
export function headline(competition) {
  const { id, status, entered, takes_entries, winners, qualifiers } = competition;
  if (status === "cancelled") return h("p.stake", t("It was cancelled, and has no winner."));
  if (status === "final") {
    if (!winners.length) return h("p.stake", t("It has ended with no winner."));
    return winners.map((each) => h("p.stake.champion", sprite("cup"), playerLink(each)));
  }
  const own =
    stake(competition) ?? (entered && (qualifiers ? t("You have qualified.") : t("You are in.")));
  const enter = async () => {
    await post(`/competitions/${id}/entrants`);
    getIfPossible("/me").then((me) => me && rememberPlayer(me)); // Today asks it who is competing.
    await changed(t("You have entered {name}.", { name: competition.name }));
  };
  const plays = entered && status === "playing" && !isKnockedOut(competition);
  return [
    own && h("p.stake", own),
    h("p", whatIsNext(competition)),
    takes_entries &&
      !entered &&
      status === "playing" &&
      h("p", t("Only a Medal that you start after entering counts.")),
    takes_entries &&
      !entered &&
      actions(task(inContext("a competition", "Enter"), enter, "primary")),
    plays && actions(link(t("Today’s Medal"), "#/play/medal", "primary")),
  ];
}

/** @param {Api.Competition} competition */
async function resultsPanel(competition) {
  const { id, format, rounds, knockouts, qualifiers } = competition;
  if (format === "league") {
    const onward = knockouts.map(({ id, name, top }) =>
      h(
        "p",
        h(
          "a",
          { href: `#/competitions/${id}` },
          t("The top {top} go on to {name}.", { top, name }),
        ),
      ),
    );
    return panel(t("Standings"), await leagueTable(competition, 20), onward);
  }
  if (rounds.length) return panel(t("The draw"), bracket(competition));
  const first = await get(`/competitions/${id}/standings`);
  const list = h("ul.rows");
  const more = await paged("seeds", list, first, ({ rank, player, handicap }) =>
    h(
      "li",
      h("div", `${rank}. `, playerLink(player)),
      !qualifiers && handicap !== null && h("span.quiet", t("Handicap {handicap}", { handicap })),
    ),
  );
  const source = qualifiers
    ? h(
        "a",
        { href: `#/competitions/${qualifiers.competition}` },
        t("The top {top} of the league qualify, once it is final.", { top: qualifiers.top }),
      )
    : t("Seeds follow the handicaps at the draw. It needs two entrants.");
  return panel(t("Seeds"), h("p.quiet", source), list, more);
}

/** @param {Api.Competition} competition */
function withdrawButton({ id, name, status, format }) {
  const playing =
    format === "league"
      ? t("You lose your points. If you enter again, you start from none.")
      : t("You lose your tie, and cannot come back.");
  const warning = status === "open" ? t("You can enter again until it begins.") : playing;
  return confirmButton(
    t("Withdraw"),
    { question: t("Withdraw from {name}?", { name }), warning, done: t("You have withdrawn.") },
    () => request("DELETE", `/competitions/${id}/entrants/me`),
  );
}

/** @type {(competition: Api.Competition, signal: AbortSignal) => void} */
function redrawWhenItMovesOn(competition, signal) {
  const { opens_at, closes_at, final_at } = currentRound(competition) ?? competition;
  const next = [opens_at, closes_at, final_at].find((time) => !hasPassed(time));
  if (!next || competition.status === "cancelled") return;
  // This clock may be a few seconds off the server's, and a whole club should not ask at once.
  const wait = Date.parse(next) - now() + 4000 + 10000 * Math.random();
  const timer = setTimeout(showPage, Math.min(wait, LONGEST_TIMER_MS));
  signal.addEventListener("abort", () => clearTimeout(timer));
}
