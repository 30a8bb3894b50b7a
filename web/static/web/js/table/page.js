// The routes that lead to the table: #/, #/play/MODE and #/new/MODE.

import { noConnection } from "../api.js";
import { h, link } from "../dom.js";
import { actions, mascot, page } from "../layout.js";
import { announce } from "../messages.js";
import { isMode, isShared } from "../modes.js";
import { redirect, setAddress, setTitle } from "../router.js";
import { currentPlayer } from "../session.js";
import { task } from "../task.js";
import { describeWaste } from "./commentary.js";
import { countdown, dayTitle, holeTitle } from "./heading.js";
import { inHand, leavingPage, newLabel } from "./leaving.js";
import { takeSeat } from "./seat.js";
import { Table } from "./table.js";

const FRONT_PAGE_MODE = "daily";

/** @param {string} mode */
const resumeAddress = (mode) => (mode === FRONT_PAGE_MODE ? "#/" : `#/play/${mode}`);

/** @param {import("../router.js").Visit} visit */
export async function tablePage({ params: [verb, mode = FRONT_PAGE_MODE], signal }) {
  if (!isMode(mode)) return null;
  const fresh = verb === "new";
  if (fresh && (await inHand(mode))) {
    return leavingPage(mode, isShared(mode) ? "New hole" : newLabel(mode), async () => {
      await takeSeat(mode, true);
      if (!signal.aborted) await redirect(resumeAddress(mode));
    });
  }
  if (signal.aborted) return null;
  const seat = await takeSeat(mode, fresh);
  if (signal.aborted) return null;
  // Otherwise a reload would deal again.
  if (fresh) setAddress(resumeAddress(mode));
  return seat.hole ? layTable(seat, signal).element : teePage(seat.day, signal);
}

/**
 * @param {import("./seat.js").Seat} seat
 * @param {AbortSignal} pageSignal
 * @returns {Table}
 */
function layTable(seat, pageSignal) {
  const life = new AbortController();
  pageSignal.addEventListener("abort", () => life.abort());
  const table = new Table(seat, replaceTable, life.signal);
  let dealing = false;

  /**
   * The next hole replaces this one in place, so that the keyboard keeps its position.
   * @param {boolean} fresh
   */
  async function replaceTable(fresh) {
    if (dealing) return;
    dealing = true;
    const { mode } = seat.hole.game;
    const next = await takeSeat(mode, fresh).finally(() => {
      dealing = false;
    });
    if (life.signal.aborted) return;
    if (!next.hole) return redirect(resumeAddress(mode));
    // With no connection, all that the device can offer a round is the hole that has just ended.
    if (next.hole === seat.hole && next.round?.status === "playing") throw noConnection();
    life.abort();
    const focused = table.board.spots.findIndex((spot) => spot.matches(":focus"));
    const hadFocus = table.element.contains(document.activeElement);
    const { element, board } = layTable(next, pageSignal);
    table.element.replaceWith(element);
    if (hadFocus) board.spots[Math.max(focused, 0)].focus({ preventScroll: true });
    setTitle(holeTitle(next));
    if (next.hole.playing) announce(`${holeTitle(next)}. ${describeWaste(next.hole.position)}`);
  }
  return table;
}

/**
 * A sealed hole allows one attempt, so it starts only when asked.
 * @param {Api.Hole} day
 * @param {AbortSignal} signal
 */
function teePage(day, signal) {
  const { guest } = currentPlayer();
  const { mode } = day;
  return page(
    dayTitle(day),
    countdown(day, signal),
    h(
      "section.panel.signpost",
      mascot(day.number),
      h("h2", "One attempt. No peeking."),
      h(
        "ul",
        h("li", "Everyone gets the same hole, and it can be cleared."),
        h("li", "The stock stays on the server until you turn it."),
        h("li", "No hints, and no undo past a turned card."),
      ),
      guest && h("p.quiet", "It needs a name and a password. Your record comes with you."),
      actions(
        guest
          ? [
              link("Choose a name", `#/account?then=play/${mode}`, "primary"),
              link("Sign in", `#/sign-in?then=play/${mode}`),
            ]
          : task("Tee off", () => redirect(`#/new/${mode}`), "primary"),
        link("Medal board", `#/boards/${mode}`),
      ),
    ),
  );
}
