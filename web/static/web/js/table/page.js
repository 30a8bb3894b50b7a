// The routes that lead to the table: #/, #/play/MODE and #/new/MODE.

import { isTemporary, noConnection } from "../api.js";
import { t } from "../language.js";
import { announce } from "../messages.js";
import { isMode, isShared } from "../modes.js";
import { redirect, setAddress, setTitle } from "../router.js";
import { Day } from "../today/day.js";
import { dayPage, outOfReachPage, teePage } from "../today/pages.js";
import { describeWaste } from "./commentary.js";
import { holeTitle } from "./heading.js";
import { inHand, leavingPage, newLabel } from "./leaving.js";
import { takeSeat } from "./seat.js";
import { Table } from "./table.js";

const FRONT_PAGE_MODE = "daily";

/** @param {string} mode */
const resumeAddress = (mode) => `#/play/${mode}`;

/** @param {import("../router.js").Visit} visit */
export async function tablePage({ params: [verb, mode = FRONT_PAGE_MODE], signal }) {
  if (!isMode(mode)) return null;
  const fresh = verb === "new";
  try {
    if (fresh && (await inHand(mode))) return askToLeave(mode, signal);
    if (signal.aborted) return null;
    const seat = await takeSeat(mode, fresh);
    if (signal.aborted) return null;
    // Otherwise a reload would deal again.
    if (fresh) setAddress(resumeAddress(mode));
    if (!seat.hole) return teePage(seat.day, signal);
    const { hole, day } = seat;
    const isDone = hole.status === "finished" && !hole.uncounted;
    if (!verb && day && isDone) return await dayPage(new Day(day.date), day, signal);
    return layTable(seat, signal).element;
  } catch (error) {
    if (!isShared(mode) || !isTemporary(error)) throw error;
    return outOfReachPage(signal);
  }
}

/** @type {(mode: string, signal: AbortSignal) => HTMLElement} */
const askToLeave = (mode, signal) =>
  leavingPage(mode, isShared(mode) ? t("New hole") : newLabel(mode), async () => {
    await takeSeat(mode, true);
    if (!signal.aborted) await redirect(resumeAddress(mode));
  });

/**
 * @param {import("./seat.js").Seat} seat
 * @param {AbortSignal} pageSignal
 * @param {Day} [today] What the table before this one knew of the day.
 * @returns {Table}
 */
function layTable(seat, pageSignal, today) {
  if (seat.day) {
    seat.today = today?.date === seat.day.date ? today : new Day(seat.day.date);
    if (seat.today !== today) seat.today.refresh();
  }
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
    const { element, board } = layTable(next, pageSignal, seat.today);
    table.element.replaceWith(element);
    if (hadFocus) board.spots[Math.max(focused, 0)].focus({ preventScroll: true });
    setTitle(holeTitle(next));
    if (next.hole.playing) announce(`${holeTitle(next)}. ${describeWaste(next.hole.position)}`);
  }
  return table;
}
