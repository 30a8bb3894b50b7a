// Setting up a league, a knock-out, or one and then the other.

/** @import { Visit } from "../router.js" */
/** @import { Values } from "../common/forms.js" */

import { get, post, request } from "../api.js";
import { addDays } from "../boards/periods.js";
import { forMembers, organises } from "../clubs/roles.js";
import { field, form, option, select } from "../common/forms.js";
import { everyItem } from "../common/lists.js";
import { fill, h, link } from "../dom.js";
import { sentences, t } from "../language.js";
import { actions, page, panel, signpost } from "../layout.js";
import { notify } from "../messages.js";
import { redirect } from "../router.js";
import * as fields from "./fields.js";
import { dayRange, shortDay } from "./words.js";

/** @typedef {Api.Body<"POST", "/clubs/id/competitions">} Plan */

const KINDS = [
  ["both", t("A league, then a knock-out"), t("The league’s leaders play off for the title.")],
  ["league", t("A league"), t("The highest total of Medal points wins.")],
  ["knockout", t("A knock-out"), t("Head to head, a few days a round.")],
];
/** A league is final on the day after its last, and its knock-out can begin on the next. */
const DAYS_TO_KNOCKOUT = 2;

/** @param {Visit} visit */
export const setupPage = ({ params: [id] }) =>
  forMembers(id, async (club, me) => {
    if (!organises(club, me)) {
      const back = link(t("Back to the club"), `#/clubs/${id}`, "primary");
      return signpost(t("For organisers"), t("Only the club’s organisers can set one up."), back);
    }
    const [{ date: today }, { results }] = await Promise.all([
      get("/medal/today"),
      get(`/clubs/${id}/competitions?limit=20`),
    ]);
    const leagues = results.filter(
      (each) => each.format === "league" && each.status !== "cancelled",
    );
    return page(
      t("Set up a competition"),
      h("a", { href: `#/clubs/${id}` }, h("bdi", club.name)),
      panel(null, setupForm(club, today, leagues)),
    );
  });

/** @type {(club: Api.Club, today: string, leagues: Api.Competition[]) => HTMLElement} */
function setupForm(club, today, leagues) {
  const kinds = KINDS.map(([value, label, note], index) =>
    option({ type: "radio", name: "kind", value, checked: index === 0 }, label, note),
  );
  const sources = leagues.map(({ id, name }) => [id, t("The leaders of {name}", { name })]);
  const source = select([["", t("Whoever enters")], ...sources], "", () => {});
  source.name = "league";
  const parts = {
    league: h("fieldset", actions(fields.leagueFields(30))),
    source: h("fieldset", field(t("Who plays"), source)),
    top: h("fieldset", fields.topField(8)),
    round: h("fieldset", fields.roundField(3, "round_days")),
  };
  const dates = h("p.dates", { "aria-live": "polite" });
  const save = saver(club);
  const element = form(
    [
      h("fieldset", { "aria-label": t("Format") }, kinds),
      fields.nameField(),
      fields.firstDayField(today),
      [parts.league, parts.source, actions(parts.top, parts.round)],
      dates,
      fields.noteField(),
    ],
    t("Set it up"),
    async (values) => {
      const { id } = await save(values);
      notify(t("It is set up. Members can enter from the club’s page."));
      await redirect(`#/competitions/${id}`);
    },
  );

  const typed = () => /** @type {Values} */ (Object.fromEntries(new FormData(element)));
  function follow() {
    const { kind } = typed();
    const wanted = {
      league: kind !== "knockout",
      source: kind === "knockout" && leagues.length > 0,
      top: kind === "both" || (kind === "knockout" && source.value !== ""),
      round: kind !== "league",
    };
    for (const name of /** @type {(keyof typeof parts)[]} */ (Object.keys(parts))) {
      parts[name].hidden = parts[name].disabled = !wanted[name];
    }
    const isWhole = !element.querySelector(":is([type=number], [type=date]):invalid");
    fill(dates, isWhole && datesOf(typed()));
  }
  element.addEventListener("input", follow);
  follow();
  return element;
}

/** @param {Values} values */
function knockoutBegins({ kind, first_day, days }) {
  return kind === "both" ? addDays(first_day, Number(days) - 1 + DAYS_TO_KNOCKOUT) : first_day;
}

/** @param {Values} values */
function datesOf(values) {
  const { kind, first_day, days, top, round_days } = values;
  const lines = [];
  if (kind !== "knockout") {
    const last_day = addDays(first_day, Number(days) - 1);
    lines.push(
      t("The league runs from {first} to {last}.", {
        first: shortDay(first_day),
        last: shortDay(last_day),
      }),
    );
  }
  if (top) {
    const first = knockoutBegins(values);
    const length = Math.ceil(Math.log2(Number(top))) * Number(round_days);
    const range = dayRange({ first_day: first, last_day: addDays(first, length - 1) });
    lines.push(t("The knock-out is played {range}.", { range }));
  }
  return sentences(...lines);
}

/**
 * Makes what the form describes. Whatever an earlier attempt made is changed and not made again,
 * even if that attempt's answer was lost.
 * @param {Api.Club} club
 */
function saver(club) {
  /** @type {Record<string, {plan: Plan, id?: string}>} */
  const tried = {};

  /** @param {Plan} plan */
  async function save(plan) {
    const earlier = tried[plan.format];
    const id = earlier && (earlier.id ?? (await madeFrom(earlier.plan))?.id);
    tried[plan.format] = { plan, id };
    const saved = await (id
      ? request("PATCH", `/competitions/${id}`, plan)
      : post(`/clubs/${club.id}/competitions`, plan)
    ).catch((error) => {
      if (!id && !error.temporary) delete tried[plan.format];
      throw error;
    });
    tried[plan.format].id = saved.id;
    return saved;
  }

  /** @param {Plan} plan */
  async function madeFrom({ name, format, first_day }) {
    const open = await everyItem(await get(`/clubs/${club.id}/competitions?status=open`));
    return open.find(
      (each) => each.name === name && each.format === format && each.first_day === first_day,
    );
  }

  return async (/** @type {Values} */ values) => {
    const { kind, note, first_day } = values;
    const name = values.name.trim();
    const league =
      kind !== "knockout" &&
      (await save({ name, note, first_day, format: "league", ...fields.leagueDays(values) }));
    if (league && kind === "league") return league;
    const competition = league ? league.id : values.league;
    const knockout = await save({
      name: league ? fields.fitted(name, (part) => t("{name}: play-offs", { name: part })) : name,
      note,
      format: "knockout",
      first_day: knockoutBegins(values),
      days: Number(values.round_days),
      qualifiers: competition ? { competition, top: Number(values.top) } : null,
    });
    return league || knockout;
  };
}
