// Past days, with the player's score on each.

/** @import { Visit } from "../router.js" */

import { get } from "../api.js";
import { everyItem, paged, tabs } from "../common/lists.js";
import { h, isPresent, link } from "../dom.js";
import { inContext, plural, t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { holesPath, isSealed } from "../modes.js";
import { resultOn, sharedModes } from "../record/own-days.js";
import { session } from "../session.js";
import { character } from "../today/holes.js";
import { dayName, moment } from "../words.js";

/** @param {Visit} visit */
export async function archivePage({ params: [mode = sharedModes()[0]] }) {
  const [days, played] = await Promise.all([get(`${holesPath(mode)}?limit=30`), ownDays()]);
  const list = h("ul.rows");
  const more = await paged("days", list, days, (day) =>
    dayRow(day, resultOn(played.get(day.date), mode)),
  );
  const kinds = sharedModes().map((each) => [
    isSealed(each) ? t("Medals") : t("Daily holes"),
    `#/archive/${each}`,
  ]);
  return page(
    t("The archive"),
    t("Past holes, played as practice"),
    tabs(t("Kind of hole"), kinds, `#/archive/${mode}`),
    panel(null, days.results.length ? [list, more] : h("p", t("No day has closed yet."))),
  );
}

async function ownDays() {
  const days = session ? await everyItem(await get("/me/days?limit=200")) : [];
  return new Map(days.map((day) => [day.date, day]));
}

/** @param {Api.DayResult} result */
const ownScore = ({ game, score, rank, players }) =>
  h(
    "span.own-score",
    h("a", { href: `#/games/${game}` }, plural("You: {n} stroke", "You: {n} strokes", score)),
    rank !== null && [" · ", t("rank {rank} of {players}", { rank, players })],
  );

/**
 * @param {Api.Hole} day
 * @param {Api.DayResult | null} result
 */
function dayRow(day, result) {
  const path = `${day.mode}/${day.date}`;
  const name = t("No. {number}", { number: String(day.number) });
  const final = day.solution !== null;
  const links = [
    final && link(t("Play"), `#/try/${path}`, "primary"),
    final && link(t("Solution"), `#/solutions/${path}`),
    link(inContext("a leaderboard", "Board"), `#/boards/${day.mode}?period=${day.date}`),
  ].filter(isPresent);
  for (const item of links) item.setAttribute("aria-label", `${item.text}: ${name}`);
  const note = final
    ? t("Best possible {score}", { score: day.best_score })
    : t("Opens {time}", { time: moment(day.final_at) });
  return h(
    "li",
    h(
      "div",
      h("b", `${name} · ${dayName(day.date)}`),
      h("span.quiet", character(day), " · ", note),
      result && ownScore(result),
    ),
    actions(links),
  );
}
