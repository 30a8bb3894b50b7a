// A game's analysis: waiting for it, and saying it in a sentence.

import { get } from "../api.js";
import { inContext, t } from "../language.js";
import { acceptsOf } from "../modes.js";
import { columnOf, replay, TURN } from "../rules.js";
import { cardName, counted } from "../words.js";

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 5000;
/** In strokes. */
const WORTH_A_LESSON = 0.3;

/**
 * Ask until the server has worked it out. If `signal` aborts, the promise never settles.
 * It gives null for a game that was played knowing the stock, or if the pauses run out.
 * @param {string} gameId
 * @param {AbortSignal} signal
 * @param {Iterator<number>} [pauses] Milliseconds to wait before each further request.
 * @returns {Promise<Api.Analysis | null>}
 */
export async function fetchAnalysis(gameId, signal, pauses = growingPauses()) {
  for (;;) {
    const answer = await get(`/games/${gameId}/analysis`);
    if (answer.knew_stock) return null;
    if ("decisions" in answer) return answer;
    const { done, value: pause } = pauses.next();
    if (done) return null;
    await new Promise((resolve) => setTimeout(() => signal.aborted || resolve(null), pause));
  }
}

function* growingPauses() {
  for (let pause = FIRST_PAUSE_MS; ; pause *= 1.2) yield Math.min(pause, LONGEST_PAUSE_MS);
}

/** @param {Api.Analysis} analysis */
export const hasPuzzle = ({ decisions }) => decisions.some(({ puzzle }) => puzzle);

/** Whether a number of strokes would be written as 0. @param {number} strokes */
export const isNegligible = (strokes) => Math.abs(strokes) < 0.05;

/**
 * @param {Api.Analysis} analysis
 * @param {boolean} [isOwn] Whether it is the reader's game.
 */
export function verdictOf({ given_away: givenAway, luck }, isOwn = true) {
  const nothing = inContext("strokes given away", "nothing");
  const given = isNegligible(givenAway) ? nothing : counted.strokes(toTenths(givenAway));
  const values = { given, luck: Math.abs(luck) };
  if (isNegligible(luck)) {
    return isOwn
      ? t("You gave away {given}, and the stock made no difference.", values)
      : t("They gave away {given}, and the stock made no difference.", values);
  }
  if (luck > 0) {
    return isOwn
      ? t("You gave away {given}, and the stock cost you {luck}.", values)
      : t("They gave away {given}, and the stock cost them {luck}.", values);
  }
  return isOwn
    ? t("You gave away {given}, and the stock saved you {luck}.", values)
    : t("They gave away {given}, and the stock saved them {luck}.", values);
}

/**
 * The one thing to learn from a game, or praise if no choice cost much.
 * @param {Api.Game} game
 * @param {Api.Analysis} analysis
 */
export function lessonOf(game, { decisions }) {
  const [worst] = [...decisions].sort((a, b) => b.cost - a.cost);
  if (!worst || worst.cost < WORTH_A_LESSON) return t("Well played! No choice of yours cost much.");
  return betterChoice(game, worst);
}

/**
 * @param {Api.Game} game
 * @param {Api.Decision} decision
 */
export function betterChoice(game, { index, move, best_move: better }) {
  const [played, wanted] = [move, better].map((each) => cardMoved(game, index, each));
  const values = { move: index + 1, played: played ?? "", better: wanted ?? "" };
  if (!played) return t("At move {move}, the {better} was better than turning the stock.", values);
  if (!wanted) return t("At move {move}, turning the stock was better than the {played}.", values);
  return t("At move {move}, the {better} was better than the {played}.", values);
}

/**
 * The name of the card that `move` would play after `index` moves of the game. A turn has none.
 * @type {(game: Api.Game, index: number, move: string) => string | null}
 */
export function cardMoved({ deal, rules, moves }, index, move) {
  if (move === TURN) return null;
  const { columns } = replay(deal, acceptsOf(rules), moves.slice(0, index));
  return cardName(columns[columnOf(move)].at(-1) ?? "");
}

/** So that 1.04 is "1 stroke" and not "1 strokes". @param {number} strokes */
export const toTenths = (strokes) => Math.round(10 * strokes) / 10 || 0;
