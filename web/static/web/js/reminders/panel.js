// The account page's settings for reminders.

import { get, post } from "../api.js";
import { field, form } from "../common/forms.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { actions, panel } from "../layout.js";
import { notify } from "../messages.js";
import { showPage } from "../router.js";
import { task } from "../task.js";
import {
  canBeReminded,
  currentSubscription,
  endReminder,
  hourName,
  remindAt,
  unsubscribe,
} from "./device.js";

const USUAL_HOUR = 18;
const ABOUT = t(
  "One a day, only if you have not played, and one ten minutes before your tee times.",
);
const CANNOT = t(
  "This browser cannot be reminded. On an iPhone or iPad, add the game to your Home Screen and open it from there.",
);

export async function remindersPanel() {
  const [{ results }, subscription] = await Promise.all([
    get("/me/reminders"),
    currentSubscription().catch(() => null),
  ]);
  const own = results.find(({ endpoint }) => endpoint === subscription?.endpoint);
  const others = results.filter((reminder) => reminder !== own);
  return panel(
    t("Reminders"),
    h("p.quiet", canBeReminded() ? ABOUT : CANNOT),
    canBeReminded() && hourForm(own),
    own && actions(testButton(own), turnOffButton(own)),
    others.length > 0 && [h("h3", t("On other devices")), h("ul.rows", others.map(row))],
  );
}

/** @param {Api.Reminder} [own] */
function hourForm(own) {
  const chosen = own?.hour ?? USUAL_HOUR;
  const hours = Array.from({ length: 24 }, (_, hour) =>
    h("option", { value: hour, selected: hour === chosen }, hourName(hour)),
  );
  return form(
    field(t("Remind me at"), h("select", { name: "hour" }, hours)),
    own ? t("Change the time") : t("Turn reminders on"),
    async ({ hour }) => {
      await remindAt(Number(hour));
      notify(t("This device will remind you at {time}.", { time: hourName(Number(hour)) }));
      await showPage();
    },
  );
}

/** @param {Api.Reminder} own */
const testButton = ({ id }) =>
  task(t("Send a test"), async () => {
    await post(`/me/reminders/${id}/test`);
    notify(t("A test is on its way."));
  });

/** @param {Api.Reminder} own */
const turnOffButton = ({ id }) =>
  task(t("Turn off"), async () => {
    await endReminder(id);
    await unsubscribe();
    notify(t("This device will no longer remind you."));
    await showPage();
  });

/** @param {Api.Reminder} reminder */
function row({ id, device, hour, time_zone }) {
  const end = task(t("Turn off"), () => endReminder(id).then(showPage));
  end.setAttribute("aria-label", t("Turn off reminders on {device}", { device }));
  return h("li", h("div", h("bdi", device), h("p.quiet", `${hourName(hour)} · ${time_zone}`)), end);
}
