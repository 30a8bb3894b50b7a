// The account page's list of what is signed in: devices, and programs that were paired.

import { get, request } from "../api.js";
import { h, link } from "../dom.js";
import { actions, panel } from "../layout.js";
import { confirmed, notify } from "../messages.js";
import { showPage } from "../router.js";
import { paged } from "../shared/lists.js";
import { task } from "../task.js";
import { moment } from "../words.js";

/** @type {Record<string, string>} */
const RIGHTS = { full: "Signed in", play: "Can read and play. Paired", read: "Can read. Paired" };

export async function devicesPanel() {
  const list = h("ul.rows");
  const more = await paged("devices", list, await get("/tokens"), row);
  return panel("Devices and programs", list, actions(more, link("Pair a program", "#/pair")));
}

/** @param {Api.Token} token */
const row = (token) =>
  h(
    "li",
    h(
      "div",
      h("bdi", token.name),
      token.current && h("span.badge", "This device"),
      h("p.quiet", `${RIGHTS[token.scope]} ${moment(token.created_at)}`),
    ),
    !token.current && endButton(token),
  );

/** @param {Api.Token} token */
function endButton({ id, name, scope }) {
  const warning = `It will have to ${scope === "full" ? "sign in" : "be paired"} again.`;
  async function end() {
    if (!(await confirmed(`End access for “${name}”?`, warning, "End access"))) return;
    await request("DELETE", `/tokens/${id}`).catch((error) => {
      if (error.status !== 404) throw error;
    });
    notify("Its access has ended.");
    await showPage();
  }
  const control = task("End", end, "danger");
  control.setAttribute("aria-label", `End access for ${name}`);
  return control;
}
