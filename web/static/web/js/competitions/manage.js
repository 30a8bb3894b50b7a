// What an organiser does with a competition: its entrants, its details, a live final and its end.

/** @import { Visit } from "../router.js" */

import { ApiError, get, getFile, post, request } from "../api.js";
import { changed, confirmButton } from "../clubs/changes.js";
import { download } from "../common/download.js";
import { field, form, select } from "../common/forms.js";
import { everyItem } from "../common/lists.js";
import { playerLink } from "../common/player-link.js";
import { h, link } from "../dom.js";
import { plural, sentences, t } from "../language.js";
import { actions, page, panel, signpost } from "../layout.js";
import { bookingForm } from "../match/tee-times.js";
import { copy } from "../messages.js";
import { session } from "../session.js";
import { addressOf } from "../table/share.js";
import { task } from "../task.js";
import * as fields from "./fields.js";
import { forCompetition } from "./page.js";
import { dayRange } from "./words.js";

/** @param {Visit} visit */
export const managePage = ({ params: [id] }) =>
  forCompetition(id, async (competition, club, organiser) => {
    const href = `#/competitions/${id}`;
    if (!organiser) {
      const back = link(t("Back to the competition"), href, "primary");
      return signpost(t("For organisers"), t("Only the club’s organisers can manage it."), back);
    }
    const [rows, { date: today }] = await Promise.all([
      get(`/competitions/${id}/standings?limit=200`).then(everyItem),
      get("/medal/today"),
    ]);
    const hasEnded = ["final", "cancelled"].includes(competition.status);
    return page(
      t("Manage"),
      h("a", { href }, h("bdi", competition.name)),
      panel(
        null,
        actions(
          task(t("Copy link"), () =>
            copy(addressOf(href), t("The link is copied. It is for members.")),
          ),
          task(t("Download standings"), () => downloadStandings(competition)),
        ),
        h("details", h("summary", t("Change the details")), detailsForm(competition, today)),
      ),
      liveFinalPanel(competition, club, rows),
      competition.takes_entries && enteringPanel(competition, club, rows),
      rows.length > 0 && entrantsPanel(competition, rows),
      !hasEnded && panel(null, actions(cancelButton(competition))),
    );
  });

/** @param {Api.Competition} competition */
async function downloadStandings({ id, name }) {
  // Reading it as text has dropped the byte-order mark, which Excel needs.
  const text = `\ufeff${await getFile(`/competitions/${id}/standings?format=csv`)}`;
  download(`${name}.csv`, text, "text/csv");
}

/** @type {(competition: Api.Competition, today: string) => HTMLElement} */
function detailsForm(competition, today) {
  const { id, status, format, days, best_days, qualifiers } = competition;
  const plan = status === "open" && [
    fields.firstDayField(today, competition.first_day),
    format === "league" ? actions(fields.leagueFields(days, best_days)) : fields.roundField(days),
    qualifiers && fields.topField(qualifiers.top),
  ];
  const words = [fields.nameField(competition.name), fields.noteField(competition.note)];
  return form([words, plan], t("Save"), async (values) => {
    const { name, note, first_day, top } = values;
    await request("PATCH", `/competitions/${id}`, {
      name,
      note,
      ...(first_day && { first_day, ...fields.leagueDays(values) }),
      ...(top && qualifiers && { qualifiers: { ...qualifiers, top: Number(top) } }),
    });
    await changed(t("The changes are saved."));
  });
}

/** @type {(competition: Api.Competition, club: Api.Club, rows: Api.CompetitionStanding[]) => HTMLElement | false} */
function liveFinalPanel({ name, status, rounds }, club, rows) {
  const leaders = status === "final" ? rows.slice(0, 2).map(({ player }) => player) : [];
  const [one, other] = rounds.at(-1)?.ties[0].players ?? leaders;
  if (!one || !other || status === "cancelled") return false;
  return panel(
    t("A live final"),
    h(
      "p",
      t(
        "Book a live match for {one} and {other}, which the club can watch. The Medals still decide the title.",
        { one: one.username, other: other.username },
      ),
    ),
    h(
      "details",
      h("summary", t("Book a live final")),
      bookingForm(club, {
        name: fields.fitted(name, (part) => t("Final: {name}", { name: part })),
        players: [one.id, other.id],
      }),
    ),
  );
}

/** @type {(competition: Api.Competition, club: Api.Club, rows: Api.CompetitionStanding[]) => HTMLElement | false} */
function enteringPanel({ id }, club, rows) {
  const entered = new Set(rows.map(({ player }) => player.id));
  const others = club.members
    .filter((member) => !entered.has(member.id))
    .toSorted((a, b) => a.username.localeCompare(b.username));
  if (!others.length) return false;
  const choices = others.map((member) => [member.id, member.username]);
  const everyone = ["", t("Everyone who is not in it ({n})", { n: others.length })];
  const menu = select([everyone, ...choices], "", () => {});
  menu.name = "player";
  const hint = t("To let back in someone who withdrew or was disqualified, choose their name.");
  return panel(
    t("Enter members"),
    form(field(t("Who"), menu, hint), t("Enter them"), async ({ player }) => {
      let done = 0;
      for (const member of others.filter((each) => !player || each.id === player)) {
        try {
          await post(`/competitions/${id}/entrants`, { player: member.id, only_if_new: !player });
          done += 1;
        } catch (error) {
          // A member who dropped out, is banned or has just left must not hold up the rest.
          if (player || !(error instanceof ApiError && [403, 404].includes(error.status)))
            throw error;
        }
      }
      await changed(plural("You have entered {n} member.", "You have entered {n} members.", done));
    }),
  );
}

/** @type {(competition: Api.Competition, rows: Api.CompetitionStanding[]) => HTMLElement} */
function entrantsPanel(competition, rows) {
  const flaggedFirst = rows.toSorted((a, b) => Number(!a.open_case) - Number(!b.open_case));
  const items = flaggedFirst.map(({ player, handicap, open_case }) =>
    h(
      "li",
      h(
        "div",
        playerLink(player),
        h(
          "span.quiet",
          handicap === null ? t("No handicap yet") : t("Handicap {handicap}", { handicap }),
        ),
      ),
      player.id !== session?.player.id && disqualifyButton(competition, player),
      open_case &&
        h(
          "p.warning.open-case",
          sentences(
            plural(
              "In {n} Medal ({days}), their moves matched a computer’s unusually often.",
              "In {n} Medals ({days}), their moves matched a computer’s unusually often.",
              open_case.holes,
              { days: dayRange(open_case) },
            ),
            t("This is evidence, not proof, and the site’s staff have yet to rule on it."),
          ),
        ),
    ),
  );
  return panel(t("Entrants"), h("ul.rows", items));
}

/** @type {(competition: Api.Competition, player: Api.PlayerName) => HTMLElement} */
function disqualifyButton({ id, takes_entries }, player) {
  const warning = takes_entries
    ? t("They cannot enter again by themselves. You can undo it while entries are open.")
    : t("They lose any tie that they are in, and any title passes on. This cannot be undone.");
  const control = confirmButton(
    t("Disqualify"),
    {
      question: t("Disqualify {name}?", { name: player.username }),
      warning,
      done: t("{name} is disqualified.", { name: player.username }),
    },
    () => request("DELETE", `/competitions/${id}/entrants/${player.id}`),
  );
  control.ariaLabel = t("Disqualify {name}", { name: player.username });
  control.classList.replace("danger", "plain");
  return control;
}

/** @param {Api.Competition} competition */
const cancelButton = ({ id, name, club, knockouts }) =>
  confirmButton(
    t("Call it off"),
    {
      question: t("Call off {name}?", { name }),
      warning: knockouts.length
        ? t("Nobody wins it, and its knock-out is cancelled too. This cannot be undone.")
        : t("Nobody wins it. This cannot be undone."),
      done: t("{name} is cancelled.", { name }),
      destination: `#/clubs/${club.id}`,
    },
    () => request("DELETE", `/competitions/${id}`),
  );
