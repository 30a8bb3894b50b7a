// The cells that every table of figures is made of.

/** @import { Child } from "../dom.js" */

import { h } from "../dom.js";
import { number } from "../language.js";

/** @param {Child} text */
export const columnHeading = (text) => h("th", { scope: "col" }, text);

/**
 * The heading of the wide column, which is aligned as text.
 * @param {Child} text
 */
export const nameHeading = (text) => h("th.name", { scope: "col" }, text);

/** @param {Child} text */
export const rowHeading = (text) => h("th.name", { scope: "row" }, text);

/** @param {number | null | undefined} value */
export const figureCell = (value) => h("td", typeof value === "number" ? number(value) : "–");

/**
 * A table that may be wider than a phone, in a frame that scrolls, by keyboard too.
 * @param {string} label
 * @param {HTMLElement} table
 */
export const scrollable = (label, table) =>
  h("div.scrollable", { role: "group", tabindex: 0, "aria-label": label }, table);

/** @param {number | null} rank */
export const placeCell = (rank) =>
  h("td", rank !== null && h("span.place", { "data-rank": rank }, number(rank)));
