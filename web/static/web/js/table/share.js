// A result to paste into a chat. It names no card and no move.

import { find } from "../dom.js";
import { plural, t } from "../language.js";
import { copy } from "../messages.js";
import { isSealed, modeName } from "../modes.js";
import { scoreParts } from "./verdict.js";

/** @import { Seat } from "./seat.js" */

/** The pages that also have a path, for which the server gives a chat a preview: see web/urls.py. */
const PREVIEWED = /^#\/((challenge|games|rounds|join|join-match|play)\/.+)$/;

/**
 * The full address of a page, to send to someone.
 * @param {string} hash
 */
export const addressOf = (hash) => `${location.origin}/${PREVIEWED.exec(hash)?.[1] ?? hash}`;

/**
 * Where a friend goes to play the same.
 * @param {Seat} seat
 */
function pageToShare({ hole, day, round, origin }) {
  if (day) return isSealed(day.mode) ? `#/play/${day.mode}` : "";
  if (round) return `#/rounds/${round.id}`;
  // A game is private until its score is in, so until then a challenge is passed on as it came.
  const game = hole.playing ? origin?.challenge?.game : hole.game.id;
  return game ? `#/challenge/${game}` : "";
}

/** @type {(seat: Seat, rank: string | null) => string} */
function shareText(seat, rank) {
  const { hole, day, today, round, origin } = seat;
  const streak = today?.streak ?? 0;
  const { cardsLeft, cleared, longestRun } = hole.position;
  const kind = origin?.challenge ? t("Challenge") : modeName(hole.game.mode);
  const values = { number: String(day?.number) };
  const numbered = hole.sealed ? t("Medal No. {number}", values) : t("No. {number}", values);
  const name = day ? numbered : `· ${kind}`;
  // How far the ball got: a square for every five cards, whichever columns they came from.
  const short = Math.ceil(cardsLeft / 5);
  const picture = round
    ? round.holes.map(({ result }) => (result?.cleared ? "⛳" : "🟩")).join("")
    : `${"🟩".repeat(7 - short)}${cleared ? "" : "⚪"}${"🟫".repeat(Math.max(short - 1, 0))}⛳`;
  const facts = [
    rank && t("Rank {rank}", { rank }),
    !round && t("Longest run {length}", { length: longestRun }),
    streak > 1 && plural("Streak {n} day", "Streak {n} days", streak),
  ];
  return [
    `${find(".brand").textContent} ${name}: ${scoreParts(seat).join(", ")}`,
    picture,
    facts.filter(Boolean).join(" · "),
    addressOf(pageToShare(seat)),
  ]
    .filter(Boolean)
    .join("\n");
}

/** @type {(seat: Seat, rank: string | null) => Promise<void>} */
export async function share(seat, rank) {
  const text = shareText(seat, rank);
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copy(text, t("Your result is copied. It gives nothing away."));
}
