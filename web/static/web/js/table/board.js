// The cards. All 52 are laid out once; a move changes a few custom properties and CSS slides them.

import { animate, fill, h, setVars, sprite } from "../dom.js";
import { plural, rich, t } from "../language.js";
import { mascot } from "../layout.js";
import { columnOf, TURN } from "../rules.js";
import { cardName, rankLabel, suitName } from "../words.js";

/** @import { Position } from "../rules.js" */

// How many earlier cards of a run stay in sight beside the waste.
const TRAIL = 2;
const LONG_RUN = 5;

/** @param {string} card */
export function cardFace([rank, suit]) {
  return h(
    `span.face.${suitName(suit)}`,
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
  #columnSpots;
  #stockSpot;
  #mascot;
  /** @type {string | null} The line that the mascot last reacted to. */
  #cheered = null;
  /** @type {Map<HTMLElement, string>} */
  #placings = new Map();
  #left = h("b");
  #waste = h("div.spot.waste", { role: "img" }, h("span.tag", t("Waste")));

  /**
   * Without `onMove` the board is only to look at.
   * @param {Api.Deal} deal
   * @param {number | string} flagNumber
   * @param {(move: string) => void} [onMove]
   */
  constructor(deal, flagNumber, onMove) {
    /** @param {string} name */
    const card = (name) => h("div.card", cardFace(name));
    /** @type {(move: string, kind: string, label: Node) => HTMLElement} */
    const spot = (move, kind, label) =>
      h(
        `${onMove ? "button" : "div"}.spot.${kind}`,
        onMove ? { type: "button", onclick: () => onMove(move) } : { role: "img" },
        label,
      );

    this.#deal = deal;
    this.#columns = deal.columns.map((column) => column.map(card));
    this.#stock = deal.stock.map(() => h("div.card", h("span.back", sprite("flag"))));
    this.#first = card(deal.waste);
    this.#columnSpots = deal.columns.map((_, column) => {
      const element = spot(`${column + 1}`, "column", h("kbd", column + 1));
      setVars(element, { column });
      return element;
    });
    this.#stockSpot = spot(
      TURN,
      "stock",
      h("span.tag", rich("Stock {cards}", { cards: this.#left })),
    );
    this.#mascot = mascot(flagNumber);

    const cards = [this.#columns, this.#stock, this.#first];
    this.element = h(
      "div.board",
      h(
        "div.layout",
        { role: "group", "aria-label": t("The cards") },
        this.#mascot,
        h("div.cards", { "aria-hidden": "true" }, cards),
        this.spots,
        this.#waste,
      ),
    );
  }

  /** The columns, then the stock. */
  get spots() {
    return [...this.#columnSpots, this.#stockSpot];
  }

  /**
   * Show `position`, which `moves` led to. `playable` and `marked` are moves to point out.
   * @param {Position} position
   * @param {string} moves
   * @param {{playable?: string, marked?: string | null}} [pointers]
   */
  draw(position, moves, { playable = "", marked = null } = {}) {
    const columns = this.#columns.map((column) => [...column]);
    const stock = [...this.#stock];
    const pile = [this.#first];
    for (const move of moves) {
      pile.push(...(move === TURN ? stock.splice(0, 1) : columns[columnOf(move)].splice(-1)));
    }

    columns.forEach((cards, column) => {
      const move = `${column + 1}`;
      cards.forEach((card, row) => {
        const exposed = row === cards.length - 1;
        const looks = {
          covered: !exposed,
          playable: exposed && playable.includes(move),
          marked: exposed && marked === move,
        };
        this.#place(card, "in-column", looks, { column, row, layer: row });
      });
    });
    stock.forEach((card, i) => {
      const height = stock.length - i;
      const looks = { marked: i === 0 && marked === TURN };
      this.#place(card, "in-stock", looks, { height, layer: height });
    });
    pile.forEach((card, i) => {
      const name = position.pile[i];
      const behind = Math.min(pile.length - 1 - i, position.run, TRAIL);
      // A stock card gets its face only once turned, so the page holds nothing to peek at.
      if (name && !card.querySelector(".face")) card.append(cardFace(name));
      const covered = i < pile.length - 1;
      const layer = this.#deal.stock.length + 1 + i;
      // A clear spreads the cards that it took over the empty columns.
      if (position.cleared && covered) {
        this.#place(card, "in-waste", { fanned: true }, { share: i / (pile.length - 2), layer });
      } else {
        const buried = pile.length - i > TRAIL + 4;
        this.#place(card, "in-waste", { covered, buried }, { behind, layer });
      }
    });
    this.#describe(position, playable);
    this.#cheer(position, moves);
  }

  /**
   * Write on each card of a run its place in that run.
   * @param {string} run From the start of the deal.
   */
  number(run) {
    for (const earlier of this.element.querySelectorAll(".order")) earlier.remove();
    const columns = this.#columns.map((column) => [...column]);
    [...run].forEach((move, i) => {
      columns[columnOf(move)].pop()?.append(h("span.order", i + 1));
    });
  }

  /**
   * A move changes few cards, and the browser is spared restyling the rest.
   * @param {HTMLElement} card
   * @param {string} where
   * @param {Record<string, boolean>} looks Classes, and whether the card has each.
   * @param {import("../dom.js").Vars} vars
   */
  #place(card, where, looks, vars) {
    const classes = ["card", where, ...Object.keys(looks).filter((name) => looks[name])].join(" ");
    const placing = `${classes} ${Object.values(vars)}`;
    if (this.#placings.get(card) === placing) return;
    this.#placings.set(card, placing);
    card.className = classes;
    setVars(card, vars);
  }

  /**
   * @param {Position} position
   * @param {string} playable
   */
  #describe({ columns, waste, stockLeft }, playable) {
    columns.forEach((cards, i) => {
      const [top, ...under] = cards.map(cardName).reverse();
      const values = { column: i + 1, card: top };
      const exposed = playable.includes(`${i + 1}`)
        ? t("Column {column}: {card}, playable", values)
        : t("Column {column}: {card}", values);
      const label = under.length
        ? t("{column}. Under it: {cards}", { column: exposed, cards: under.join(", ") })
        : exposed;
      const spot = this.#columnSpots[i];
      spot.setAttribute("aria-label", top ? label : t("Column {column}: empty", values));
      setVars(spot, { row: Math.max(cards.length - 1, 0) });
    });
    this.#stockSpot.setAttribute(
      "aria-label",
      plural("Stock: {n} card", "Stock: {n} cards", stockLeft),
    );
    this.#waste.setAttribute(
      "aria-label",
      waste ? t("Waste: {card}", { card: cardName(waste) }) : t("Waste: turning"),
    );
    fill(this.#left, stockLeft);
  }

  /**
   * Shake the card that would not play.
   * @param {string} move
   * @param {Position} position
   */
  refuse(move, { columns }) {
    if (move === TURN) return animate(this.#stockSpot, "refused");
    const column = columnOf(move);
    const card = this.#columns[column][columns[column].length - 1];
    animate(card?.firstElementChild ?? this.#columnSpots[column], "refused");
  }

  /**
   * The mascot hops for each card of a long run, and smiles for as long as it lasts.
   * @param {Position} position
   * @param {string} moves
   */
  #cheer({ run, cleared }, moves) {
    if (moves === this.#cheered) return;
    this.#cheered = moves;
    if (run >= LONG_RUN || cleared) animate(this.#mascot, "cheering");
    else this.#mascot.classList.remove("cheering");
  }
}
