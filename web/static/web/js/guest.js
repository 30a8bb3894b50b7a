// A guest exists only as a token in this browser's storage, which the browser may refuse or clear.

import { hideAlert, showAlert } from "./alerts.js";
import { find, h } from "./dom.js";
import { t } from "./language.js";
import { ownKey, session } from "./session.js";
import { isStored, read, write } from "./storage.js";

export const keepRecordLink = () => h("a", { href: "#/account" }, t("Keep my record"));

/** Bring the Sign in link and the warning about storage up to date with who is playing. */
export function showSessionState() {
  find(".sign-in").hidden = session !== null && !session.player.guest;
  hideAlert("storage");
  if (!session || isStored("session")) return;
  const warned = ownKey("warned-of-storage");
  if (read(warned)) return;
  const warning = session.player.guest
    ? [
        t("This browser is not saving anything, so a reload will lose your scores."),
        " ",
        keepRecordLink(),
      ]
    : t("This browser is not saving anything, so a reload will sign you out.");
  showAlert("storage", warning, () => write(warned, true));
}

/**
 * Ask the browser, once, not to clear our storage when it is short of room or we are long away.
 * Firefox puts the question to the player, so it waits until there is a score to lose.
 */
export function askToKeepStorage() {
  if (read("asked-to-keep-storage")) return;
  write("asked-to-keep-storage", true);
  // Plain HTTP has no storage manager.
  navigator.storage?.persist();
}
