// Telling the player things, and asking them.

import { button, fill, find, h } from "./dom.js";
import { t } from "./language.js";
import { actions } from "./layout.js";

/** @import { Child } from "./dom.js" */

const NOTICE_MS = 4500;
let noticeTimer = 0;

/**
 * Speak to screen readers. Each message is a new node, so a repeated one is spoken again.
 * @param {string} text
 */
export function announce(text) {
  if (!text) return;
  const log = find("#announcer");
  log.append(h("p", text));
  if (log.children.length > 5) log.firstChild?.remove();
}

/**
 * Show a short note over whichever page is open.
 * @param {string} text
 */
export function notify(text) {
  const notice = fill(find("#notice"), h("p", text));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), NOTICE_MS);
}

/**
 * Open a modal dialog, whose `choices` get the function that closes it with an answer.
 * @param {string} title
 * @param {Child} body
 * @param {(close: (answer?: string) => void) => Child} choices
 * @returns {Promise<string>}
 */
export function dialog(title, body, choices) {
  const box = h("dialog.panel", { "aria-label": title });
  fill(box, h("h2", title), body, actions(choices((answer) => box.close(answer))));
  document.body.append(box);
  box.showModal();
  // A question is for one page and one player, and another tab can change the player.
  for (const change of ["hashchange", "sessionend"]) {
    addEventListener(change, () => box.close(), { once: true });
  }
  return new Promise((resolve) => {
    box.addEventListener("close", () => {
      box.remove();
      resolve(box.returnValue);
    });
  });
}

/**
 * @param {string} title
 * @param {Child} text
 * @param {string} label The button that goes ahead.
 */
export async function confirmed(title, text, label, kind = "danger") {
  const answer = await dialog(title, h("p", text), (close) => [
    button(t("Cancel"), () => close("no")),
    button(label, () => close("yes"), kind),
  ]);
  return answer === "yes";
}

/**
 * Put text on the clipboard. Where there is none, as on plain HTTP, show it for selecting.
 * @param {string} text
 * @param {string} done What to say once it is copied.
 */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    const area = h("textarea", { readonly: true, rows: 6, "aria-label": t("Text to copy") }, text);
    dialog(t("Copy this"), area, (close) => button(t("Done"), () => close(), "primary"));
    area.select();
  }
}
