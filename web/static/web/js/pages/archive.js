// Past days, and taking a finished deal to the practice table.

/** @import { Visit } from "../router.js" */

import { get } from "../api.js";
import { h, isPresent, link } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import { holesPath } from "../modes.js";
import { dayName, moment, number } from "../words.js";
import { paged, tabs } from "./lists.js";

/** @param {Visit} visit */
export async function archivePage({ params: [mode = "daily"] }) {
  const days = await get(`${holesPath(mode)}?limit=30`);
  const list = h("ul.rows");
  const more = await paged("days", list, days, dayRow);
  const kinds = [
    ["Daily holes", "#/archive/daily"],
    ["Medals", "#/archive/medal"],
  ];
  return page(
    "The archive",
    "Past holes, played as practice",
    tabs("Kind of hole", kinds, `#/archive/${mode}`),
    panel(null, days.results.length ? [list, more] : h("p", "No day has closed yet.")),
  );
}

/** @param {Api.Hole} day */
function dayRow(day) {
  const path = `${day.mode}/${day.date}`;
  const final = day.solution !== null;
  const links = [
    final && link("Play", `#/try/${path}`, "primary"),
    final && link("Solution", `#/solutions/${path}`),
    link("Board", `#/boards/${day.mode}?period=${day.date}`),
  ].filter(isPresent);
  for (const item of links) item.setAttribute("aria-label", `${item.text}: No. ${day.number}`);
  const best = final ? day.best_score : null;
  const note = best !== null ? `Best possible ${number(best)}` : `Opens ${moment(day.final_at)}`;
  return h(
    "li",
    h(
      "div",
      h("b", `No. ${day.number} · ${dayName(day.date)}`),
      h("span.quiet", note, day.voided && " · withdrawn"),
    ),
    actions(links),
  );
}
