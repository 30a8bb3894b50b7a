// The pieces that every page is made of.

import { h, sprite } from "./dom.js";

export const sky = (...children) =>
  h("div.sky", sprite("hills", "hills"), h("div.heading", children));

export const page = (title, subtitle, ...children) =>
  h(
    "div.page",
    sky(h("div", h("h1", title), h("p", subtitle))),
    h("div.fairway", h("div.stack", children)),
  );

export const panel = (title, ...children) => h("section.panel", title && h("h2", title), children);

export const actions = (...children) => h("div.actions", children);

/** Labelled figures, from `[label, value]` pairs. */
export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.filter(Boolean).map(([label, value]) => h("div", h("dt", label), h("dd", value))),
  );

export function mascot(number) {
  const drawing = document.getElementById("mascot").content.firstElementChild.cloneNode(true);
  drawing.querySelector("text").textContent = number;
  drawing.classList.toggle("long-number", String(number).length > 2);
  return drawing;
}

/** A page on which the mascot has one thing to say. */
export const signpost = (title, text, ...choices) =>
  page(title, null, h("section.panel.signpost", mascot("?"), h("p", text), actions(choices)));
