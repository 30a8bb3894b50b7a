// The game, with no page and no network. Which rank plays on which is not written here:
// `accepts` is a rule set's table from GET /modes.

export const RANKS = [..."A23456789TJQK"];
export const TURN = "D";

/**
 * The position after a line of moves, or a RangeError for a line that is not legal.
 * `waste` is null after turning a card of a sealed stock that the server has not yet shown.
 */
export function replay(deal, accepts, moves) {
  const columns = deal.columns.map((column) => [...column]);
  const pile = [deal.waste];
  let turned = 0;
  let run = 0;
  let longestRun = 0;
  const legal = () => legalMoves(columns, pile.at(-1), deal.stock.length - turned, accepts);

  for (const [index, move] of [...moves].entries()) {
    if (!legal().includes(move)) throw new RangeError(`Move ${index} (${move}) is not legal.`);
    pile.push(move === TURN ? deal.stock[turned++] : columns[move - 1].pop());
    run = move === TURN ? 0 : run + 1;
    longestRun = Math.max(longestRun, run);
  }

  const waste = pile.at(-1);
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

function legalMoves(columns, waste, stockLeft, accepts) {
  if (waste === null || columns.every((column) => !column.length)) return "";
  const plays = columns.map((column, i) => (fits(column.at(-1), waste, accepts) ? i + 1 : ""));
  return plays.join("") + (stockLeft ? TURN : "");
}

const fits = (card, waste, accepts) => Boolean(card) && accepts[waste[0]].includes(card[0]);

/** The most cards that can be played in a row from here, without turning the stock. */
export function visibleRun({ columns, waste }, accepts) {
  const heights = columns.map((column) => column.length);
  const known = new Map();

  function longestFrom(top) {
    const key = top[0] + heights.join("");
    if (known.has(key)) return known.get(key);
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

/** How many of each rank are still to come, worked out from the face-up cards alone. */
export function ranksInStock({ columns, pile }) {
  const counts = Object.fromEntries(RANKS.map((rank) => [rank, 4]));
  for (const card of [...columns.flat(), ...pile]) if (card) counts[card[0]] -= 1;
  return counts;
}
