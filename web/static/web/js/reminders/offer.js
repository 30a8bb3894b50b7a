// The offer of a reminder, which stands on Today until the player has answered it once.

import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { actions } from "../layout.js";
import { notify } from "../messages.js";
import { ownKey } from "../session.js";
import { read, write } from "../storage.js";
import { task } from "../task.js";
import { canBeReminded, hourName, remindAt } from "./device.js";

export function reminderOffer() {
  const answered = ownKey("reminder-offered");
  if (!canBeReminded() || Notification.permission === "denied") return null;
  if (read(answered) || read(ownKey("reminder"))) return null;

  // The player plays at about this time, so the reminder comes once this hour has passed.
  const hour = Math.min(new Date().getHours() + 1, 23);
  const offer = h("div.offer");
  function close() {
    write(answered, true);
    offer.remove();
  }
  async function accept() {
    await remindAt(hour);
    close();
    notify(t("Your reminder is set. You can change it on your account page."));
  }
  return fill(
    offer,
    h(
      "p",
      t("Would you like a reminder at {time}, on days when you have not played?", {
        time: hourName(hour),
      }),
    ),
    actions(task(t("Remind me"), accept), button(t("No thanks"), close, "plain")),
  );
}
