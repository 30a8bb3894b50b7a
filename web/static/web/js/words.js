// Cards, scores and times, as they are written and spoken.

const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const rankLabel = (rank) => (rank === "T" ? "10" : rank);

export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

export const cardName = ([rank, suit]) => `${rankName(rank)} of ${SUIT_NAMES[suit]}`;

export const number = (value) =>
  value.toLocaleString("en", { maximumFractionDigits: 1 }).replace("-", "−");

export const count = (n, noun) => `${number(n)} ${noun}${Math.abs(n) === 1 ? "" : "s"}`;

export function againstPar(difference) {
  if (difference === 0) return "level par";
  return `${Math.abs(difference)} ${difference < 0 ? "under" : "over"}`;
}

/** The King rule, read off a rule set's table. */
export function kingRule(accepts) {
  if (!accepts.K) return "Nothing plays on a King";
  const names = [...accepts.K].map(rankName).sort().reverse();
  return `${names.join(" or ")} plays on a King`;
}

export function clock(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  if (!parts[0]) parts.shift();
  return parts.map((part, i) => String(part).padStart(i ? 2 : 1, "0")).join(":");
}

/** A hole's date, which belongs to the server's calendar and must not shift with the device's. */
export const dayName = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "medium" });

export const moment = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
