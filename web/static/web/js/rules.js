// The game, with no page and no network. Which rank plays on which is not written here:
// `accepts` is a rule set's table from GET /modes.

/** @typedef {Api.RuleSet["accepts"]} Accepts */
/** @typedef {ReturnType<typeof replay>} Position */

export const RANKS = [..."A23456789TJQK"];
export const TURN = "D";

/**
 * The index of the column that a move plays from.
 * @param {string} move
 */
export const columnOf = (move) => Number(move) - 1;

/** @param {{deal: Api.Deal, rules: string}} source */
export const fingerprint = ({ deal, rules }) =>
  [rules, deal.waste, deal.columns, deal.stock].join();

/**
 * The position after a line of moves, or a RangeError for a line that is not legal.
 * `waste` is null after turning a card of a sealed stock that the server has not yet shown.
 * @param {Api.Deal} deal
 * @param {Accepts} accepts
 * @param {string} moves
 */
export function replay(deal, accepts, moves) {
  const columns = deal.columns.map((column) => [...column]);
  /** @type {(string | null)[]} */
  const pile = [deal.waste];
  let turned = 0;
  let run = 0;
  let longestRun = 0;
  const legal = () =>
    legalMoves(columns, pile[pile.length - 1], deal.stock.length - turned, accepts);

  for (const [index, move] of [...moves].entries()) {
    // Not translated: only the console shows it.
    if (!legal().includes(move)) throw new RangeError(`Move ${index} (${move}) is not legal.`);
    pile.push(move === TURN ? deal.stock[turned++] : (columns[columnOf(move)].pop() ?? null));
    run = move === TURN ? 0 : run + 1;
    longestRun = Math.max(longestRun, run);
  }

  const waste = pile[pile.length - 1];
  const cardsLeft = columns.flat().length;
  const stockLeft = deal.stock.length - turned;
  const removed = moves.length - turned;
  return {
    columns,
    pile,
    waste,
    cardsLeft,
    stockLeft,
    run,
    longestRun,
    legalMoves: legal(),
    over: waste !== null && legal() === "",
    cleared: cardsLeft === 0,
    strokes: cardsLeft || 0 - stockLeft,
    points: 10 * removed + 5 * longestRun ** 2,
  };
}

/** @type {(columns: string[][], waste: string | null, stockLeft: number, accepts: Accepts) => string} */
function legalMoves(columns, waste, stockLeft, accepts) {
  if (waste === null || columns.every((column) => !column.length)) return "";
  const plays = columns.map((column, i) => (fits(column.at(-1), waste, accepts) ? i + 1 : ""));
  return plays.join("") + (stockLeft ? TURN : "");
}

/** @type {(card: string | undefined, waste: string, accepts: Accepts) => boolean} */
const fits = (card, waste, accepts) => card !== undefined && accepts[waste[0]].includes(card[0]);

/**
 * The most cards that can be played in a row from here, without turning the stock.
 * @param {Position} position
 * @param {Accepts} accepts
 */
export function visibleRun({ columns, waste }, accepts) {
  const heights = columns.map((column) => column.length);
  /** @type {Map<string, number>} */
  const known = new Map();

  /** @type {(top: string) => number} */
  function longestFrom(top) {
    const key = top[0] + heights.join("");
    const remembered = known.get(key);
    if (remembered !== undefined) return remembered;
    let longest = 0;
    columns.forEach((column, i) => {
      const card = column[heights[i] - 1];
      if (!fits(card, top, accepts)) return;
      heights[i] -= 1;
      longest = Math.max(longest, 1 + longestFrom(card));
      heights[i] += 1;
    });
    known.set(key, longest);
    return longest;
  }

  return waste === null ? 0 : longestFrom(waste);
}

/**
 * How many of each rank are still to come, worked out from the face-up cards alone.
 * @param {Position} position
 */
export function ranksInStock({ columns, pile }) {
  const counts = Object.fromEntries(RANKS.map((rank) => [rank, 4]));
  for (const card of [...columns.flat(), ...pile]) if (card) counts[card[0]] -= 1;
  return counts;
}
