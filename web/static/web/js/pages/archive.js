// Past days, and taking a finished deal to the practice table.

import { get, post } from "../api.js";
import { h, link } from "../dom.js";
import { actions, page, panel, signpost } from "../layout.js";
import { redirect } from "../router.js";
import { inHand, leavingPage } from "../table/leaving.js";
import { dayName, moment, number } from "../words.js";
import { paged, tabs } from "./lists.js";

export async function archivePage({ params: [mode = "daily"] }) {
  const days = await get(`/${mode}?limit=30`);
  const list = h("ul.rows");
  const more = paged(list, days, dayRow);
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

function dayRow(day) {
  const path = `${day.mode}/${day.date}`;
  const final = day.solution !== null;
  const links = [
    final && link("Play", `#/try/${path}`, "primary"),
    final && link("Solution", `#/solutions/${path}`),
    link("Board", `#/boards/${day.mode}?period=${day.date}`),
  ].filter(Boolean);
  for (const item of links) item.setAttribute("aria-label", `${item.text}: No. ${day.number}`);
  const note = final ? `Best possible ${number(day.best_score)}` : `Opens ${moment(day.final_at)}`;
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

/** #/try/games/ID and #/try/MODE/DATE. Both resources have a `deal` and its `rules`. */
export async function tryPage({ params: [kind, id], signal }) {
  const { deal, rules } = await get(`/${kind}/${id}`);
  if (deal.stock.includes(null)) {
    const text = "This hole can be practised once its day is over and every score is in.";
    return signpost("Still under seal", text, link("Today’s hole", "#/", "primary"));
  }
  async function start() {
    await post("/games", { mode: "practice", rules, deal });
    if (!signal.aborted) redirect("#/play/practice");
  }
  if (await inHand("practice")) return leavingPage("practice", "Play this deal", start);
  if (!signal.aborted) await start();
  return null;
}
