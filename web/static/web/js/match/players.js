// Who is in a match, and what it and they are called.

import { h } from "../dom.js";
import { listOf, plural, t } from "../language.js";
import { matchOptions, rulesName } from "../modes.js";
import { session } from "../session.js";
import { counted, ordinal } from "../words.js";

/** @type {Record<string, [name: string, style: string]>} */
const BOTS = {
  novice: [t("Novice"), t("Plays the first card that fits")],
  regular: [t("Regular"), t("Plays the longest run in sight")],
  pro: [t("Pro"), t("Thinks ahead, as the hints do")],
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

/**
 * Whether the snapshot leaves players out, and has only the leaders and the caller.
 * @param {Api.Match} match
 */
export const isBig = ({ field, players }) => field.players > players.length;

/** @param {Api.MatchPlayer} seat */
export function nameOf({ player, bot }) {
  if (bot) return t("{level} bot", { level: botName(bot) });
  return player?.username ?? t("A former player");
}

/**
 * A name for the page. The badge is what tells a bot from a person who took a bot's name.
 * @param {Api.MatchPlayer} seat
 */
export const nameTag = (seat) =>
  seat.bot
    ? [h("bdi", botName(seat.bot)), " ", h("span.badge.bot", t("Bot"))]
    : [h("bdi", nameOf(seat)), isMe(seat) && [" ", h("span.badge", t("You"))]];

/**
 * The first few of some players' names, as words.
 * @param {Api.MatchPlayer[]} seats
 * @param {number} [total] How many there are, if `seats` has only some. Infinity if not known.
 */
export function namesOf(seats, total = seats.length) {
  // The isolates keep a right-to-left name from reordering the sentence around it.
  const names = seats.map((seat) => `\u2068${nameOf(seat)}\u2069`);
  const others =
    total === Infinity ? t("many others") : plural("{n} other", "{n} others", total - 2);
  return listOf(total > 3 ? [...names.slice(0, 2), others] : names);
}

/**
 * The names of those who share the lead, who in a big match may be more than its snapshot holds.
 * @type {(match: Api.Match, leaders: Api.MatchPlayer[]) => string}
 */
export function namesOfLeaders(match, leaders) {
  const noneIsBehind = match.players.every((seat) => leaders.includes(seat) || isMe(seat));
  return namesOf(leaders, isBig(match) && noneIsBehind ? Infinity : leaders.length);
}

/** @param {{holes: number, rules: string, seconds: number}} match */
export const settingsOf = ({ holes, rules, seconds }) =>
  `${counted.holes(holes)} · ${rulesName(rules)} · ${plural("{n} second a card", "{n} seconds a card", seconds)}`;

/**
 * How a finished match went, in a few words.
 * @param {Api.Match} match
 */
export function outcomeOf(match) {
  const winners = match.players.filter(({ place }) => place === 1);
  const place = ownSeat(match)?.place;
  if (winners.some(isMe)) return winners.length > 1 ? t("You share the win") : t("You win!");
  if (place && match.field.players > 2)
    return t("{place} of {players}", { place: ordinal(place), players: match.field.players });
  const names = namesOfLeaders(match, winners);
  return winners.length > 1
    ? t("{names} share the win", { names })
    : t("{name} wins", { name: names });
}
