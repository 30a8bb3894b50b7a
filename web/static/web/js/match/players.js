// Who is in a match, and what it and they are called.

import { h } from "../dom.js";
import { matchOptions, rulesName } from "../modes.js";
import { session } from "../session.js";
import { count, ordinal } from "../words.js";

/** @type {Record<string, [name: string, style: string]>} */
const BOTS = {
  novice: ["Novice", "Plays the first card that fits"],
  regular: ["Regular", "Plays the longest run in sight"],
  pro: ["Pro", "Thinks ahead, as the hints do"],
};

/** @param {string} bot */
const botName = (bot) => BOTS[bot]?.[0] ?? bot;

export const botChoices = () =>
  matchOptions().bots.map((bot) => ({ bot, name: botName(bot), style: BOTS[bot]?.[1] ?? "" }));

/** @param {Api.MatchPlayer} seat */
export const isMe = ({ player }) => player !== null && player.id === session?.player.id;

/**
 * The seat of the player on this device, unless they only watch.
 * @param {Api.Match} match
 */
export const ownSeat = (match) => match.players.find(isMe);

/** @param {Api.MatchPlayer} seat */
export function nameOf({ player, bot }) {
  if (bot) return `${botName(bot)} bot`;
  return player?.username ?? "A former player";
}

/**
 * A name for the page. The badge is what tells a bot from a person who took a bot's name.
 * @param {Api.MatchPlayer} seat
 */
export const nameTag = (seat) =>
  seat.bot
    ? [h("bdi", botName(seat.bot)), " ", h("span.badge.bot", "Bot")]
    : [h("bdi", nameOf(seat)), isMe(seat) && [" ", h("span.badge", "You")]];

/**
 * The first few of some players' names, as words.
 * @param {Api.MatchPlayer[]} seats
 */
export function namesOf(seats) {
  // The isolates keep a right-to-left name from reordering the sentence around it.
  const names = seats.map((seat) => `\u2068${nameOf(seat)}\u2069`);
  const listed = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names;
  return new Intl.ListFormat("en-GB").format(listed);
}

/** @param {{holes: number, rules: string, seconds: number}} match */
export const settingsOf = ({ holes, rules, seconds }) =>
  `${count(holes, "hole")} · ${rulesName(rules)} · ${seconds} seconds a card`;

/**
 * How a finished match went, in a few words.
 * @param {Api.Match} match
 */
export function outcomeOf(match) {
  const winners = match.players.filter(({ place }) => place === 1);
  const place = ownSeat(match)?.place;
  if (winners.some(isMe)) return winners.length > 1 ? "You share the win" : "You win!";
  if (place && match.players.length > 2) return `${ordinal(place)} of ${match.players.length}`;
  return `${namesOf(winners)} ${winners.length > 1 ? "share the win" : "wins"}`;
}
