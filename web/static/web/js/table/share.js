// A result to paste into a chat. It names no card and no move.

import { copy } from "../messages.js";
import { isShared, modeName } from "../modes.js";
import { count } from "../words.js";

export const addressOf = (hash) => `${location.origin}/${hash}`;

function shareText({ hole, day, round }, scoreText, { rank, streak }) {
  const { id, mode } = hole.game;
  const { cardsLeft, cleared, longestRun } = hole.position;
  const name = day ? `${mode === "medal" ? "Medal " : ""}No. ${day.number}` : `· ${modeName(mode)}`;
  // How far the ball got: a square for every five cards, whichever columns they came from.
  const short = Math.ceil(cardsLeft / 5);
  const picture = round
    ? round.holes.map(({ result }) => (result.cleared ? "⛳" : "🟩")).join("")
    : `${"🟩".repeat(7 - short)}${cleared ? "" : "⚪"}${"🟫".repeat(Math.max(short - 1, 0))}⛳`;
  const facts = [
    rank && `Rank ${rank}`,
    !round && `Longest run ${longestRun}`,
    streak > 1 && `Streak ${count(streak, "day")}`,
  ];
  const shared = mode === "medal" ? "#/play/medal" : "";
  const own = round ? `#/rounds/${round.id}` : `#/try/games/${id}`;
  return [
    `Daily Golf ${name}: ${scoreText}`,
    picture,
    facts.filter(Boolean).join(" · "),
    addressOf(isShared(mode) ? shared : own),
  ]
    .filter(Boolean)
    .join("\n");
}

export async function share(seat, scoreText, facts) {
  const text = shareText(seat, scoreText, facts);
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error.name === "AbortError") return;
    }
  }
  await copy(text, "Your result is copied. It gives nothing away.");
}
