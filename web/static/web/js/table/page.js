// The routes that lead to the table: #/, #/play/MODE and #/new/MODE.

import { button, h, link } from "../dom.js";
import { actions, mascot, page } from "../layout.js";
import { announce, notify } from "../messages.js";
import { isMode, isShared } from "../modes.js";
import { redirect, setAddress } from "../router.js";
import { session } from "../session.js";
import { cardName } from "../words.js";
import { countdown, holeTitle } from "./heading.js";
import { inHand, leavingPage, newLabel } from "./leaving.js";
import { takeSeat } from "./seat.js";
import { Table } from "./table.js";

const resumeAddress = (mode) => (mode === "daily" ? "#/" : `#/play/${mode}`);

export async function tablePage({ params: [verb, mode = "daily"], signal }) {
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
  return seat.hole ? layTable(seat, signal).element : medalTee(seat.day, signal);
}

function layTable(seat, pageSignal) {
  const life = new AbortController();
  pageSignal.addEventListener("abort", () => life.abort());
  const table = new Table(seat, reseat, life.signal);
  let dealing = false;

  // The next hole replaces this one in place, so that the keyboard keeps its position.
  async function reseat(fresh) {
    if (dealing) return;
    dealing = true;
    try {
      const next = await takeSeat(seat.hole.game.mode, fresh);
      if (life.signal.aborted) return;
      if (!next.hole) return redirect("#/play/medal");
      life.abort();
      const focused = table.board.spots.indexOf(document.activeElement);
      const hadFocus = table.element.contains(document.activeElement);
      const { element, board } = layTable(next, pageSignal);
      table.element.replaceWith(element);
      if (hadFocus) board.spots[Math.max(focused, 0)].focus({ preventScroll: true });
      document.title = `${holeTitle(next)} · Daily Golf`;
      if (next.hole.playing) {
        announce(`${holeTitle(next)}. The waste is the ${cardName(next.hole.position.waste)}.`);
      }
    } catch (error) {
      notify(error.message);
    } finally {
      dealing = false;
    }
  }
  return table;
}

/** The Medal allows one attempt, so it starts only when asked. */
function medalTee(day, signal) {
  const { guest } = session.player;
  return page(
    `Medal No. ${day.number}`,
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
          ? link("Choose a name", "#/account?then=play/medal", "primary")
          : button("Tee off", () => redirect("#/new/medal"), "primary"),
        link("Medal board", "#/boards/medal"),
      ),
    ),
  );
}
