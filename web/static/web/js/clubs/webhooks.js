// Where a club's news is posted. Only its owner sees this.

import { ApiError, explain, get, post, request } from "../api.js";
import { field, form, input, select } from "../common/forms.js";
import { button, fill, h } from "../dom.js";
import { t } from "../language.js";
import { actions, panel } from "../layout.js";
import { confirmed, copy, dialog } from "../messages.js";
import { task } from "../task.js";
import { moment } from "../words.js";

/** @type {Record<string, string>} */
// Not translated: the services' own names.
const FORMAT_NAMES = { slack: "Slack", discord: "Discord", standard: t("Your own program") };
const MAX_WEBHOOKS = 5;
const TEST_WAIT_SECONDS = 25;

/**
 * @param {Api.Club} club
 * @param {AbortSignal} signal
 */
export async function webhooksPanel(club, signal) {
  const list = h("ul.rows.webhooks");
  /** @type {Api.Webhook[]} */
  let webhooks = [];
  const load = async () => (await get(`/clubs/${club.id}/webhooks`)).results;

  async function refresh() {
    webhooks = await load();
    fill(list, webhooks.toReversed().map(row));
    adding.hidden = webhooks.length >= MAX_WEBHOOKS;
  }

  /** @param {Api.Webhook} webhook */
  function row(webhook) {
    const status = h("span.quiet", { role: "status" }, describe(webhook));
    const name = `${FORMAT_NAMES[webhook.format]} · ${shortened(webhook.url)}`;

    async function test() {
      const before = await post(`/clubs/${club.id}/webhooks/${webhook.id}/test`);
      fill(status, t("Sending a test…"));
      for (let second = 0; second < TEST_WAIT_SECONDS && !signal.aborted; second++) {
        await new Promise((resolve) => setTimeout(resolve, 1000));
        const after = (await load().catch(() => [])).find(({ id }) => id === webhook.id);
        if (after && after.last_delivery?.at !== before.last_delivery?.at) {
          return fill(status, describe(after));
        }
      }
      fill(status, t("The test is waiting its turn. Look again later."));
    }

    async function remove() {
      if (
        !(await confirmed(
          t("Remove this webhook?"),
          t("No more news goes to {name}.", { name }),
          t("Remove"),
        ))
      )
        return;
      await request("DELETE", `/clubs/${club.id}/webhooks/${webhook.id}`).catch((error) => {
        if (error.status !== 404) throw error;
      });
      await refresh();
    }

    return h(
      "li",
      h("div", name, status),
      actions(task(t("Test"), test), task(t("Remove"), remove)),
    );
  }

  const adding = addForm(async ({ url, format }) => {
    // An earlier press may have added it without its answer arriving.
    await refresh();
    if (webhooks.some((webhook) => webhook.url === url.trim())) {
      throw new ApiError(400, { errors: { url: [t("That URL is already in the list above.")] } });
    }
    const body = { url, format: /** @type {"standard"} */ (format) };
    const added = await post(`/clubs/${club.id}/webhooks`, body);
    adding.reset();
    if (added.format === "standard") showSecret(added.secret);
    await refresh();
  });

  await refresh().catch((error) => fill(list, h("li", explain(error))));
  return panel(
    t("Post to your chat"),
    h("p", t("Send each new hole, the day’s results, champions and matches to Slack or Discord.")),
    list,
    adding,
  );
}

/** @param {import("../common/forms.js").Submit} submit */
function addForm(submit) {
  const url = input("url", { inputmode: "url", autocomplete: "off", spellcheck: "false" });
  const format = select(Object.entries(FORMAT_NAMES), "slack", () => {});
  format.name = "format";
  url.addEventListener("input", () => {
    const service = /^\s*https:\/\/(?:\w+\.)?(slack|discord)(?:app)?\.com\//.exec(url.value);
    if (service) format.value = service[1];
  });
  const hint = t("Make an incoming webhook in your chat’s settings, and paste its URL here.");
  return form(
    [field(t("Webhook URL"), url, hint), field(t("It belongs to"), format)],
    t("Add"),
    submit,
  );
}

/**
 * Anyone who knows the whole URL can post to the channel, so it is kept off the screen.
 * @param {string} url
 */
const shortened = (url) => `${url.split(/[/?#]+/)[1]}/…${url.slice(-4)}`;

/** @param {Api.Webhook} webhook */
function describe({ active, last_delivery: last }) {
  if (!last) return t("Nothing sent yet. Press Test.");
  if (!active)
    return t("Switched off. {error} Press Test to switch it on again.", { error: last.error });
  if (last.ok) return t("Delivered on {time}.", { time: moment(last.at) });
  return t("Failed on {time}. {error} It is tried for a day.", {
    time: moment(last.at),
    error: last.error,
  });
}

/** @param {string} secret */
function showSecret(secret) {
  const body = [
    h("p", t("Your program checks each message’s signature with this. It is shown only once.")),
    h("textarea", { readonly: true, rows: 3, "aria-label": t("Secret") }, secret),
  ];
  dialog(t("The webhook’s secret"), body, (close) => [
    button(t("Copy"), () => copy(secret, t("The secret is copied."))),
    button(t("Done"), () => close(), "primary"),
  ]);
}
