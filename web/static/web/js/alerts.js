// News that must not be missed. Unlike a notice, an alert stays until the player closes it.

import { closeButton, find, h } from "./dom.js";
import { t } from "./language.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * @param {string} id An alert is shown once, however often it is asked for.
 * @param {import("./dom.js").Child} content
 * @param {() => void} [onClose]
 */
export function showAlert(id, content, onClose) {
  if (shown.has(id)) return;
  const close = closeButton(t("Close this message"), () => {
    hideAlert(id);
    onClose?.();
  });
  const alert = h("div.alert.panel", h("p", content), close);
  shown.set(id, alert);
  find("#alerts").append(alert);
}

/** @param {string} id */
export function hideAlert(id) {
  shown.get(id)?.remove();
  shown.delete(id);
}

// What one player was told is not for the next.
addEventListener("sessionend", () => [...shown.keys()].forEach(hideAlert));
