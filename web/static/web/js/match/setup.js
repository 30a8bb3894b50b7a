// Making a match: the fields for its settings, and the quick way to one against a bot.

/** @import { Values } from "../common/forms.js" */

import { ensurePlayer, post } from "../api.js";
import { field, input, option, select } from "../common/forms.js";
import { h } from "../dom.js";
import { plural, t } from "../language.js";
import { actions } from "../layout.js";
import { matchOptions, ruleSets, rulesName } from "../modes.js";
import { settings } from "../settings.js";
import { counted } from "../words.js";
import { botChoices } from "./players.js";

const CLOCKS = [5, 10, 20, 30, 60, 120];
const LONGEST_NAME = 60;

/** @type {(label: string, name: string, options: string[][], chosen: string) => HTMLElement} */
function menu(label, name, options, chosen) {
  const control = select(options, chosen, () => {});
  control.name = name;
  return field(label, control);
}

/** @param {string | null} [value] */
export const nameField = (value) =>
  field(t("Name (optional)"), input("name", { value, required: false, maxlength: LONGEST_NAME }));

/** @param {string | number} time */
export const startField = (time) =>
  field(
    t("Starts"),
    input("starts_at", { type: "datetime-local", value: localTime(time) }),
    t("By this device’s clock."),
  );

/**
 * A time as a datetime-local input writes it.
 * @param {string | number} time
 */
export function localTime(time) {
  const date = new Date(time);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60000);
  return local.toISOString().slice(0, "2027-01-05T12:00".length);
}

export function settingsFields() {
  const options = matchOptions();
  const holes = options.holes.map((each) => [String(each), counted.holes(each)]);
  const clocks = CLOCKS.map((each) => [String(each), plural("{n} second", "{n} seconds", each)]);
  const rules = ruleSets().map((name) => [name, rulesName(name)]);
  const bots = botChoices().map(({ bot, name, style }) =>
    option({ type: "checkbox", name: `bot-${bot}` }, name, style),
  );
  return [
    actions(
      menu(t("Length"), "holes", holes, "1"),
      menu(t("Shot clock"), "seconds", clocks, String(options.default_seconds)),
      menu(t("Rules"), "rules", rules, settings().rules),
    ),
    h("details", h("summary", t("Add bots")), h("fieldset", { "aria-label": t("Bots") }, bots)),
  ];
}

/**
 * The body of a request for a match, from what `settingsFields` hold.
 * @param {Values} values
 */
export const chosenSettings = (values) =>
  /** @type {Api.Body<"POST", "/matches">} */ ({
    holes: Number(values.holes),
    seconds: Number(values.seconds),
    rules: values.rules,
    bots: matchOptions().bots.filter((bot) => `bot-${bot}` in values),
  });

/** @param {string} bot */
export async function startAgainstBot(bot) {
  await ensurePlayer();
  const body = /** @type {Api.Body<"POST", "/matches">} */ ({ bots: [bot] });
  const match = await post("/matches", body);
  // If this fails, the match's page has a button that tries again.
  await post(`/matches/${match.id}/start`).catch(console.debug);
  return match;
}
