// The pieces that every page is made of.

import { fill, find, h, isPresent, sprite } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** @param {Child[]} children */
export const sky = (...children) =>
  h("div.sky", sprite("hills", "hills"), h("div.heading", children));

/** @type {(title: Child, subtitle: Child, ...children: Child[]) => HTMLElement} */
export const page = (title, subtitle, ...children) =>
  h(
    "div.page",
    sky(h("div", h("h1", title), h("p", subtitle))),
    h("div.fairway", h("div.stack", children)),
  );

/** @type {(title: Child, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) =>
  h("section.panel", title ? h("h2", title) : null, children);

/** @param {Child[]} children */
export const actions = (...children) => h("div.actions", children);

/**
 * Labelled figures, from `[label, value]` pairs.
 * @param {(readonly Child[] | null | undefined | false)[]} pairs
 */
export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.filter(isPresent).map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );

/** @param {number | string} number What its flag shows. */
export function mascot(number) {
  const template = /** @type {HTMLTemplateElement} */ (find("#mascot"));
  const drawing = find("svg", document.importNode(template.content, true));
  fill(find("text", drawing), number);
  drawing.classList.toggle("long-number", String(number).length > 2);
  return drawing;
}

/**
 * A page on which the mascot has one thing to say.
 * @type {(title: Child, text: Child, ...choices: Child[]) => HTMLElement}
 */
export const signpost = (title, text, ...choices) =>
  page(title, null, h("section.panel.signpost", mascot("?"), h("p", text), actions(choices)));
