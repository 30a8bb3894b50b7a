// The account page's list of what is signed in: devices, and programs that were paired.

import { get, request } from "../api.js";
import { paged } from "../common/lists.js";
import { h, link } from "../dom.js";
import { inContext, t } from "../language.js";
import { actions, panel } from "../layout.js";
import { confirmed, notify } from "../messages.js";
import { showPage } from "../router.js";
import { task } from "../task.js";
import { moment } from "../words.js";

/** @type {Record<string, (time: string) => string>} */
const RIGHTS = {
  full: (time) => t("Signed in {time}", { time }),
  play: (time) => t("Can read and play. Paired {time}", { time }),
  read: (time) => t("Can read. Paired {time}", { time }),
};

export async function devicesPanel() {
  const list = h("ul.rows");
  const more = await paged("devices", list, await get("/tokens"), row);
  return panel(t("Devices and programs"), list, actions(more, link(t("Pair a program"), "#/pair")));
}

/** @param {Api.Token} token */
const row = (token) =>
  h(
    "li",
    h(
      "div",
      h("bdi", token.name),
      token.current && h("span.badge", t("This device")),
      h("p.quiet", RIGHTS[token.scope](moment(token.created_at))),
    ),
    !token.current && endButton(token),
  );

/** @param {Api.Token} token */
function endButton({ id, name, scope }) {
  const warning =
    scope === "full" ? t("It will have to sign in again.") : t("It will have to be paired again.");
  async function end() {
    if (!(await confirmed(t("End access for “{name}”?", { name }), warning, t("End access"))))
      return;
    await request("DELETE", `/tokens/${id}`).catch((error) => {
      if (error.status !== 404) throw error;
    });
    notify(t("Its access has ended."));
    await showPage();
  }
  const control = task(inContext("end a device’s access", "End"), end, "danger");
  control.setAttribute("aria-label", t("End access for {name}", { name }));
  return control;
}
