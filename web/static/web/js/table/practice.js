// Practice on a deal that came from somewhere: a past day, a friend's game, or this device.

import { post } from "../api.js";
import { fingerprint, RANKS } from "../rules.js";
import { currentPlayer, ownKey } from "../session.js";
import { settings } from "../settings.js";
import { read, write } from "../storage.js";
import { openHole } from "./outbox.js";

/**
 * The server knows all of these as plain practice, so the origin is kept on the device.
 * @typedef {object} Origin
 * @property {Pick<Api.Hole, "mode" | "number" | "date">} [day] The past hole that this was.
 * @property {Challenge} [challenge]
 * @property {boolean} [offline] It was shuffled here, with no solver to say that it is winnable.
 */
/** @typedef {{game: string, player: Api.PlayerName, score: number}} Challenge */

/**
 * @param {{deal: Api.Deal, rules: string}} source
 * @param {Origin} origin
 */
export function rememberOrigin(source, origin) {
  write(ownKey("origin"), { of: fingerprint(source), origin });
}

/**
 * @param {Api.Game} game
 * @returns {Origin | undefined}
 */
export function originOf(game) {
  const stored = read(ownKey("origin"));
  return stored?.of === fingerprint(game) ? stored.origin : undefined;
}

/**
 * A deal that was played for points is practised for points.
 * @param {{deal: Api.Deal, rules: string, scoring?: string}} source
 */
export const startPractice = ({ deal, rules, scoring }) =>
  post("/games", { mode: "practice", rules, deal, scoring });

/**
 * A hole on a plain shuffle, whose game the server starts when it can be reached.
 * @param {string} mode
 */
export function dealOffline(mode) {
  const deck = RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const draw = () => deck.splice(Math.floor(Math.random() * deck.length), 1)[0];
  const columns = Array.from({ length: 7 }, () => Array.from({ length: 5 }, draw));
  const deal = { columns, waste: draw(), stock: Array.from({ length: 16 }, draw) };
  // A stand-in for an earlier attempt, from which the hole goes on as it would after any other.
  const standIn = /** @type {Api.Game} */ ({
    id: `offline-${Date.now()}`,
    player: /** @type {Api.PlayerName} */ (currentPlayer()),
    mode,
    rules: settings().rules,
    deal,
    status: "expired",
    moves: "",
  });
  rememberOrigin(standIn, { offline: true });
  const hole = openHole(standIn);
  hole.setMoves("");
  return hole;
}
