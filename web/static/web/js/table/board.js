// The cards. All 52 are laid out once; a move changes a few custom properties and CSS slides them.

import { animate, fill, h, setVars, sprite } from "../dom.js";
import { mascot } from "../layout.js";
import { TURN } from "../rules.js";
import { cardName, count, rankLabel } from "../words.js";

// How many earlier cards of a run stay in sight beside the waste.
const TRAIL = 2;
const LONG_RUN = 5;

export function cardFace([rank, suit]) {
  return h(
    `span.face.${"DH".includes(suit) ? "red" : "black"}`,
    h(rank === "T" ? "b.ten" : "b", rankLabel(rank)),
    sprite(suit, "pip"),
    sprite("JQK".includes(rank) ? rank : suit, "emblem"),
  );
}

export class Board {
  #deal;
  #columns;
  #stock;
  #first;
  #spots;
  #mascot;
  #cheered = null;
  #left = h("b");
  #waste = h("div.spot.waste", { role: "img" }, h("span.tag", "Waste"));

  /** Without `onMove` the board is only to look at. */
  constructor(deal, flagNumber, onMove) {
    const card = (name) => h("div.card", name && cardFace(name));
    const spot = (move, ...children) =>
      h(
        onMove ? "button.spot" : "div.spot",
        onMove ? { type: "button", onclick: () => onMove(move) } : { role: "img" },
        children,
      );

    this.#deal = deal;
    this.#columns = deal.columns.map((column) => column.map(card));
    this.#stock = deal.stock.map(() => h("div.card", h("span.back", sprite("flag"))));
    this.#first = card(deal.waste);
    this.#spots = new Map(deal.columns.map((_, i) => [`${i + 1}`, spot(`${i + 1}`)]));
    for (const [move, element] of this.#spots) {
      element.classList.add("column");
      element.append(h("kbd", move));
      setVars(element, { column: move - 1 });
    }
    this.#spots.set(TURN, spot(TURN, h("span.tag", "Stock ", this.#left)));
    this.#spots.get(TURN).classList.add("stock");
    this.#mascot = mascot(flagNumber);

    const cards = [this.#columns, this.#stock, this.#first];
    this.element = h(
      "div.board",
      h(
        "div.layout",
        { role: "group", "aria-label": "The cards" },
        this.#mascot,
        h("div.cards", { "aria-hidden": "true" }, cards),
        this.spots,
        this.#waste,
      ),
    );
  }

  /** The columns, then the stock. */
  get spots() {
    return [...this.#spots.values()];
  }

  /** Show `position`, which `moves` led to. `playable` and `marked` are moves to point out. */
  draw(position, moves, { playable = "", marked = null } = {}) {
    const columns = this.#columns.map((column) => [...column]);
    const stock = [...this.#stock];
    const pile = [this.#first];
    for (const move of moves) pile.push(move === TURN ? stock.shift() : columns[move - 1].pop());

    columns.forEach((cards, column) => {
      const move = `${column + 1}`;
      cards.forEach((card, row) => {
        const exposed = row === cards.length - 1;
        place(card, "in-column", { column, row, layer: row });
        card.classList.toggle("covered", !exposed);
        card.classList.toggle("playable", exposed && playable.includes(move));
        card.classList.toggle("marked", exposed && marked === move);
      });
    });
    stock.forEach((card, i) => {
      const height = stock.length - i;
      place(card, "in-stock", { height, layer: height });
      card.classList.toggle("marked", i === 0 && marked === TURN);
    });
    pile.forEach((card, i) => {
      const name = position.pile[i];
      const behind = Math.min(pile.length - 1 - i, position.run, TRAIL);
      // A stock card gets its face only once turned, so the page holds nothing to peek at.
      if (name && !card.querySelector(".face")) card.append(cardFace(name));
      place(card, "in-waste", { behind, layer: this.#deal.stock.length + 1 + i });
      card.classList.toggle("covered", i < pile.length - 1);
      card.classList.toggle("buried", pile.length - i > TRAIL + 4);
    });
    this.#describe(position, playable);
    this.#cheer(position, moves);
  }

  #describe({ columns, waste, stockLeft }, playable) {
    columns.forEach((cards, i) => {
      const [top, ...under] = cards.map(cardName).reverse();
      const plays = playable.includes(i + 1) ? ", playable" : "";
      const rest = under.length ? `. Under it: ${under.join(", ")}` : "";
      const spot = this.#spots.get(`${i + 1}`);
      spot.setAttribute("aria-label", `Column ${i + 1}: ${top ?? "empty"}${plays}${rest}`);
      setVars(spot, { row: Math.max(cards.length - 1, 0) });
    });
    this.#spots.get(TURN).setAttribute("aria-label", `Stock: ${count(stockLeft, "card")}`);
    this.#waste.setAttribute("aria-label", `Waste: ${waste ? cardName(waste) : "turning"}`);
    fill(this.#left, stockLeft);
  }

  /** Shake the card that would not play. */
  refuse(move, { columns }) {
    const card = this.#columns[move - 1]?.[columns[move - 1].length - 1];
    animate(card?.firstChild ?? this.#spots.get(move), "refused");
  }

  /** The mascot hops for each card of a long run, and smiles for as long as it lasts. */
  #cheer({ run, cleared }, moves) {
    if (moves === this.#cheered) return;
    this.#cheered = moves;
    if (run >= LONG_RUN || cleared) animate(this.#mascot, "cheering");
    else this.#mascot.classList.remove("cheering");
  }
}

function place(card, where, vars) {
  card.className = `card ${where}`;
  setVars(card, vars);
}
