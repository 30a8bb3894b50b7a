// A board, by mode, period and club. The choices live in the address, so a view can be shared.

/** @import { Visit } from "../router.js" */

import { signInLink } from "../account/fields.js";
import { ApiError, explain, get, now } from "../api.js";
import { ownClubs } from "../clubs/list.js";
import { field, select } from "../common/forms.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { actions, page, panel } from "../layout.js";
import { announce } from "../messages.js";
import { allModes, isShared, matchOptions, modeName } from "../modes.js";
import { setAddress } from "../router.js";
import { session } from "../session.js";
import { isRatings } from "./board-table.js";
import { PeriodPicker } from "./period-picker.js";
import { RATINGS_NAME, standings } from "./standings.js";

/** @typedef {{mode: string, period: string, club: string, around: string}} View */

const PAGE_SIZE = 25;

/** @param {string} mode */
const usualPeriod = (mode) => (!isRatings({ mode }) && isShared(mode) ? "today" : "all");

/** @param {View} view */
const queryOf = ({ period, club, around }) =>
  new URLSearchParams({ period, ...(club && { club }), ...(around && { around }) });

/** @param {Visit} visit */
export async function leaderboardPage({ params: [mode], query, signal }) {
  const games = [
    ...allModes().flatMap((each) => (each.ranked ? [[each.mode, modeName(each.mode)]] : [])),
    [matchOptions().mode, RATINGS_NAME],
  ];
  if (!games.some(([each]) => each === mode)) return null;
  let clubs = await ownClubs();
  /** @type {View} */
  const view = {
    mode,
    period: query.get("period") ?? usualPeriod(mode),
    club: query.get("club") ?? "",
    around: session && query.get("around") === "me" ? "me" : "",
  };
  const picker = new PeriodPicker((period) => choose({ period }));
  const clubSlot = h("div.field");
  const results = h("div.results");
  let newestLoad = 0;

  const drawPeriods = () => picker.draw(isRatings(view) ? null : view.period);

  function drawClubs() {
    const among = [["", t("Everyone")], ...clubs.map(({ id, name }) => [id, name])];
    const menu = select(among, view.club, (club) => choose({ club }));
    fill(clubSlot, field(t("Among"), menu));
    clubSlot.hidden = !clubs.length;
  }

  /** @param {string} chosen */
  function chooseMode(chosen) {
    const sameKind = !isRatings({ mode: chosen }) && usualPeriod(chosen) === usualPeriod(view.mode);
    choose({ mode: chosen, period: sameKind ? view.period : usualPeriod(chosen) });
    drawPeriods();
  }

  /** @param {Partial<View>} changes */
  async function choose(changes) {
    await show({ around: "", ...changes });
    announce(results.firstChild?.textContent ?? "");
  }

  /** @param {Partial<View>} changes */
  async function show(changes) {
    Object.assign(view, changes);
    setAddress(`#/boards/${view.mode}?${queryOf(view)}`);
    await load();
  }

  async function load() {
    const thisLoad = ++newestLoad;
    let [label, isLatest] = [view.period, false];
    const content = await get(`/leaderboards/${view.mode}?${queryOf(view)}&limit=${PAGE_SIZE}`)
      .then((board) => {
        label = board.period;
        isLatest = board.closes_at === null || Date.parse(board.closes_at) > now();
        return standings(board, view.around !== "", jump);
      })
      .catch(problem);
    if (thisLoad !== newestLoad || signal.aborted) return;
    picker.settle(label, isLatest);
    fill(results, content);
  }

  /** @param {unknown} error */
  async function problem(error) {
    const status = error instanceof ApiError && error.status;
    if (view.club && (status === 404 || status === 401)) {
      clubs = await ownClubs().catch(() => clubs);
      if (!clubs.some(({ id }) => id === view.club)) {
        drawClubs();
        return outsideTheClub(() => choose({ club: "" }));
      }
    }
    return h("p", status === 404 ? t("There is no such board.") : explain(error));
  }

  /** Go to the player's own row, or from there back to the top. */
  async function jump() {
    const toTop = view.around !== "";
    if (toTop || !results.querySelector("tr.own")) await show({ around: toTop ? "" : "me" });
    // Not translated: a selector.
    const row = results.querySelector(toTop ? "tbody tr" : "tr.own");
    if (!(row instanceof HTMLElement)) return;
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "center" });
  }

  drawPeriods();
  drawClubs();
  await load();
  return page(
    t("Leaderboards"),
    t("Equal scores share a rank. Speed never counts."),
    panel(
      null,
      actions(field(t("Game"), select(games, mode, chooseMode)), clubSlot, picker.elements),
    ),
    panel(null, results),
  );
}

/** @param {() => void} showEveryone */
const outsideTheClub = (showEveryone) => [
  h("p", t("This is the board of a club that you are not in, or that has ended.")),
  actions(button(t("Show everyone’s board"), showEveryone, "primary"), signInLink(t("Sign in"))),
];
