// The day's pages that have no cards: Today once its hole is done, and the Medal's tee.

import { getIfPossible } from "../api.js";
import { formatDate } from "../boards/periods.js";
import { h, link } from "../dom.js";
import { keepRecordLink } from "../guest.js";
import { t } from "../language.js";
import { actions, mascot, page, signpost } from "../layout.js";
import { redirect, showPage } from "../router.js";
import { currentPlayer } from "../session.js";
import { task } from "../task.js";
import { dayCard } from "./card.js";
import { character, countdown, dayTitle, WITHDRAWN } from "./holes.js";
import { stakes } from "./stakes.js";

/**
 * @param {import("./day.js").Day} day
 * @param {Api.Hole} hole
 * @param {AbortSignal} signal
 */
export async function dayPage(day, hole, signal) {
  const readWeek = async (/** @type {"daily" | "medal"} */ mode) => {
    const board = await getIfPossible(`/leaderboards/${mode}?period=week&limit=1`);
    if (board?.me) day.weeks[mode] = { ...board, rank: board.me.rank };
  };
  await Promise.all([day.refresh(), readWeek("daily"), readWeek("medal")]);
  const date = formatDate(day.date, { weekday: "long", day: "numeric", month: "long" });
  const card = dayCard(day);
  // A reminder is offered only to someone who has come back for a second day.
  const offers =
    day.days.length > 1 ? await import("../reminders/offer.js").catch(() => null) : null;
  card.append(
    ...[
      hole.voided && h("p.warning", WITHDRAWN),
      day.resultOf("medal") &&
        actions(
          link(t("More ways to play"), "#/modes", "primary"),
          link(t("The range"), "#/range"),
        ),
      offers?.reminderOffer(),
      currentPlayer().guest &&
        h(
          "p.quiet",
          t("A guest’s scores last only while this browser remembers them."),
          " ",
          keepRecordLink(),
        ),
    ].filter((part) => part instanceof Node),
  );
  return page(t("Today"), [date, " · ", countdown(hole, signal)], card);
}

/**
 * A sealed hole allows one attempt, so it starts only when asked.
 * @param {Api.Hole} hole
 * @param {AbortSignal} signal
 */
export function teePage(hole, signal) {
  const { mode } = hole;
  return page(
    dayTitle(hole),
    [character(hole), " · ", countdown(hole, signal)],
    h(
      "section.panel.signpost",
      mascot(hole.number),
      h("h2", t("One attempt. No peeking.")),
      h(
        "ul",
        h("li", t("The same cards for everyone, with the stock shuffled just for you.")),
        h("li", t("Every shuffle can be cleared, with the same best score.")),
        h("li", t("No hints, and no undo past a turned card.")),
      ),
      hole.voided && h("p.warning", WITHDRAWN),
      actions(
        task(t("Tee off"), () => redirect(`#/new/${mode}`), "primary"),
        link(t("Medal board"), `#/boards/${mode}`),
      ),
      stakes(), // It arrives late, and must not move the button.
    ),
  );
}

/** @param {AbortSignal} signal */
export function outOfReachPage(signal) {
  addEventListener("online", showPage, { signal });
  return signpost(
    t("Out of reach"),
    t(
      "Today’s holes come from the server, which cannot be reached just now. Practice works without it.",
    ),
    task(t("Try again"), showPage, "primary"),
    link(t("Practise"), "#/play/practice"),
  );
}
