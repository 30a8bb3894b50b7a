// Every way to play, and the rules-and-deals setting.

import { post } from "../api.js";
import { fill, h, link, sprite } from "../dom.js";
import { actions, page, panel } from "../layout.js";
import {
  acceptsOf,
  allModes,
  isRound,
  isShared,
  modeName,
  modeOf,
  ruleSets,
  rulesName,
} from "../modes.js";
import { session } from "../session.js";
import { changeSettings, settings } from "../settings.js";
import { confirmedLeaving, inHand, newLabel } from "../table/leaving.js";
import { newest, takeSeat } from "../table/seat.js";
import { task } from "../task.js";
import { kingRule } from "../words.js";
import { field, form } from "./forms.js";

export async function chooserPage() {
  const unfinished = await unfinishedModes();
  const tiles = h("div.tiles");
  const draw = () => fill(tiles, modeTiles(unfinished));
  draw();
  return page("Play", "Pick your game", tiles, settingsPanel(draw), ownDealPanel());
}

async function unfinishedModes() {
  if (!session) return [];
  const modes = allModes()
    .map(({ mode }) => mode)
    .filter((mode) => !isShared(mode));
  const latest = await Promise.all(modes.map((mode) => newest(mode).catch(() => null)));
  return modes.filter((_, i) => latest[i]?.status === "playing");
}

async function startOver(mode) {
  if ((await inHand(mode)) && !(await confirmedLeaving(newLabel(mode)))) return;
  await takeSeat(mode, true);
  location.hash = `#/play/${mode}`;
}

function modeTiles(unfinished) {
  const { rules } = settings();
  const round = allModes().find((each) => isRound(each.mode) && each.rules === rules);
  const tile = (icon, title, text, ...links) => {
    for (const item of links) item.setAttribute("aria-label", `${item.textContent}: ${title}`);
    return h(
      "section.panel.tile",
      sprite(icon),
      h("h2", title),
      h("p.quiet", text),
      actions(links),
    );
  };
  const start = (mode) =>
    unfinished.includes(mode)
      ? [link("Resume", `#/play/${mode}`, "primary"), task("New", () => startOver(mode))]
      : [link("Play", `#/new/${mode}`, "primary")];
  const forPoints = (mode) =>
    `A deal of your own, for points: long runs pay. ${kingRule(acceptsOf(modeOf(mode).rules))}.`;

  return [
    tile(
      "flag",
      "Today’s hole",
      "The same deal for everyone, proved winnable. Try as often as you like: your best counts.",
      link("Play", "#/", "primary"),
    ),
    tile(
      "medal",
      "The Medal",
      "The day’s real contest. One attempt, a sealed stock and no hints.",
      link("Play", "#/play/medal", "primary"),
    ),
    tile("sun", "Easy", forPoints("easy"), ...start("easy")),
    tile("peak", "Hard", forPoints("hard"), ...start("hard")),
    tile(
      "cup",
      "A round",
      `${round.holes} holes against a par of ${round.par}. Rules: ${rulesName(rules)}.`,
      ...start(round.mode),
    ),
    // The setting stays with the device, so a round begun elsewhere may be under other rules.
    unfinished
      .filter((mode) => isRound(mode) && mode !== round.mode)
      .map((mode) => tile("cup", modeName(mode), "You have this round in hand.", ...start(mode))),
    tile("cards", "Practice", `Never ranked. Rules: ${rulesName(rules)}.`, ...start("practice")),
    tile(
      "calendar",
      "The archive",
      "Play a day that you missed, or watch the solver’s line.",
      link("Browse", "#/archive"),
    ),
  ];
}

function settingsPanel(redraw) {
  function choice(legend, name, options) {
    const option = ([value, label, note]) => {
      const onchange = () => {
        changeSettings({ [name]: value });
        redraw();
      };
      const checked = settings()[name] === value;
      return h(
        "label.option",
        h("input", { type: "radio", name, value, checked, onchange }),
        h("span", label, h("span.quiet", note)),
      );
    };
    return h("fieldset", h("legend", legend), options.map(option));
  }

  const rules = ruleSets().map((name) => [name, rulesName(name), kingRule(acceptsOf(name))]);
  return panel(
    "Rules and deals",
    h(
      "div.tiles",
      choice("Rules for rounds and practice", "rules", rules),
      choice("Deals of your own", "shuffle", [
        ["winnable", "Winnable", "The solver has cleared it"],
        ["plain", "Plain", "The first shuffle, come what may"],
      ]),
    ),
    h("p.quiet", "These apply from your next deal or round."),
  );
}

function ownDealPanel() {
  const text = h("textarea", { name: "deal", rows: 9, required: true, spellcheck: "false" });
  const hint =
    "A Stock: line of 16 cards, a Waste: line of one, and a line of five for each column.";
  async function start({ deal }) {
    if ((await inHand("practice")) && !(await confirmedLeaving("Play this deal"))) return;
    await post("/games", { mode: "practice", rules: settings().rules, deal });
    location.hash = "#/play/practice";
  }
  return panel(
    null,
    h(
      "details",
      h("summary", "Practise a deal that you bring"),
      form(field("Board text", text, hint), "Play this deal", start),
    ),
  );
}
