// A hole as a watcher sees it: the leaders' tables as of the last card, and how everyone stands.

/** @import { Screen } from "./page.js" */

import { button, fill, h, setVars } from "../dom.js";
import { number, t } from "../language.js";
import { actions, figures, panel, sky } from "../layout.js";
import { acceptsOf } from "../modes.js";
import { replay } from "../rules.js";
import { Board } from "../table/board.js";
import { counted } from "../words.js";
import { onTicks } from "./clock.js";
import { nameOf, nameTag, ownSeat } from "./players.js";
import { leadersFirst, Standings, stateMark } from "./rivals.js";
import { ShotClock } from "./shot-clock.js";

const MOST_TABLES = 6;

/**
 * A player who has conceded is sent no rival's moves, and so sees only the standings.
 * @param {Api.Match} match
 * @param {AbortSignal} signal
 * @returns {Screen}
 */
export function gallery(match, signal) {
  const clock = new ShotClock();
  const [turned, waiting] = [h("span"), h("span")];
  const grid = h("ol.watched-tables", { "aria-label": t("The leaders’ tables") });
  const standings = new Standings(match);
  /** @type {Map<string, WatchedTable>} */
  let tables = new Map();
  let latest = match;

  /** @param {Api.Match} next */
  function update(next) {
    latest = next;
    fill(turned, next.turned);
    fill(waiting, number(next.field.waiting));
    standings.update(next);
    const seats = leadersFirst(next.players).filter(({ moves, left }) => !left && moves != null);
    const kept = tables;
    tables = new Map();
    for (const seat of next.deal ? seats.slice(0, MOST_TABLES) : []) {
      // A bot has no id, so its table is known by its place.
      const key = seat.player?.id ?? `${seat.bot} ${tables.size}`;
      tables.set(key, (kept.get(key) ?? new WatchedTable(next)).draw(next, seat));
    }
    const elements = [...tables.values()].map(({ element }) => element);
    // A table that is put back loses its cards' movement, so only those out of place are moved.
    for (const child of [...grid.children]) if (!elements.some((e) => e === child)) child.remove();
    elements.forEach((element, i) => {
      if (grid.children[i] !== element) grid.insertBefore(element, grid.children[i] ?? null);
    });
    setVars(grid, { across: tables.size === 4 ? 2 : Math.min(3, tables.size) });
  }

  onTicks(() => clock.draw(latest, false), signal);
  const hole = t("Hole {hole} of {holes}", { hole: match.hole, holes: match.holes });
  const role = ownSeat(match) ? t("You have conceded, and are watching") : t("You are watching");
  const element = h(
    "div.page.gallery",
    sky(
      h("div", h("h1", h("bdi", match.name ?? hole)), h("p", match.name && `${hole} · `, role)),
      figures([
        // Translators: how many cards of the stock have been turned.
        [t("Turned"), turned],
        // Translators: how many players have yet to say ready.
        [t("Thinking"), waiting],
        [t("Clock"), clock.figure],
      ]),
    ),
    h(
      "div.fairway",
      clock.bar,
      grid,
      panel(
        t("Players"),
        standings.list,
        actions(
          standings.more,
          document.fullscreenEnabled && button(t("Full screen"), switchFullScreen),
        ),
      ),
    ),
  );
  return { element, update };
}

/** The whole page fills the screen, so that it lasts from hole to hole. */
const switchFullScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen().catch(console.debug);

class WatchedTable {
  #board;
  #caption = h("p");

  /** @param {Api.Match} match */
  constructor({ deal, hole }) {
    this.#board = new Board(/** @type {Api.Deal} */ (deal), hole);
    this.element = h("li", this.#caption, this.#board.element);
  }

  /** @type {(match: Api.Match, seat: Api.MatchPlayer) => this} */
  draw({ deal, rules }, seat) {
    const moves = seat.moves ?? "";
    const position = replay(/** @type {Api.Deal} */ (deal), acceptsOf(rules), moves);
    this.#board.draw(position, moves);
    this.element.ariaLabel = nameOf(seat);
    const cardsLeft = h("b", counted.cards(seat.cards_left));
    fill(this.#caption, stateMark(seat), h("span.who", nameTag(seat)), cardsLeft);
    return this;
  }
}
