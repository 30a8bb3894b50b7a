// Controls whose work takes a request, and which ignore a second press meanwhile.

import { explain } from "./api.js";
import { button } from "./dom.js";
import { notify } from "./messages.js";

/**
 * A button whose work may fail, in which case the player is told why.
 * @param {import("./dom.js").Child} label
 * @param {() => unknown} work
 * @param {string} [kind]
 */
export function task(label, work, kind) {
  const element = button(label, () => attempt().catch((error) => notify(explain(error))), kind);
  const attempt = oneAtATime(element, work);
  return element;
}

/**
 * @param {Element} control
 * @param {() => unknown} work
 */
export function oneAtATime(control, work) {
  return async () => {
    if (control.hasAttribute("aria-disabled")) return;
    control.setAttribute("aria-disabled", "true");
    try {
      await work();
    } finally {
      control.removeAttribute("aria-disabled");
    }
  };
}
