// One way to play, as a card with its buttons.

import { h, sprite } from "../dom.js";
import { actions } from "../layout.js";

/** @type {(icon: string, title: string, text: string, ...controls: HTMLElement[]) => HTMLElement} */
export function tile(icon, title, text, ...controls) {
  for (const item of controls) item.setAttribute("aria-label", `${item.textContent}: ${title}`);
  return h(
    "section.panel.tile",
    sprite(icon),
    h("h2", title),
    h("p.quiet", text),
    actions(controls),
  );
}
