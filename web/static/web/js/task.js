// Controls whose work takes a request, and which ignore a second press meanwhile.

import { button } from "./dom.js";
import { notify } from "./messages.js";

/** A button whose work may fail, in which case the player is told why. */
export function task(label, work, kind) {
  const element = button(label, () => attempt().catch((error) => notify(error.message)), kind);
  const attempt = oneAtATime(element, work);
  return element;
}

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
