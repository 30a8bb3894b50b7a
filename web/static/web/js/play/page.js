// Every way to play, and the rules-and-deals setting.

import { fill, h, link } from "../dom.js";
import { page, panel } from "../layout.js";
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
import { option } from "../shared/forms.js";
import { confirmedLeaving, inHand, newLabel } from "../table/leaving.js";
import { newest, seatedHole, takeSeat } from "../table/seat.js";
import { task } from "../task.js";
import { kingRule } from "../words.js";
import { ownDealPanel } from "./own-deal.js";
import { tile } from "./tile.js";

/** @typedef {Map<string, string>} Unfinished The rule set of each mode's unfinished game. */

export async function chooserPage() {
  const unfinished = await unfinishedGames();
  const tiles = h("div.tiles");
  const draw = () => fill(tiles, modeTiles(unfinished));
  draw();
  return page("Play", "Pick your game", tiles, settingsPanel(draw), ownDealPanel());
}

/** @returns {Promise<Unfinished>} */
async function unfinishedGames() {
  const modes = session ? allModes().filter(({ mode }) => !isShared(mode)) : [];
  const latest = await Promise.all(
    modes.map(({ mode }) => newest(mode).catch(() => gameOnDevice(mode))),
  );
  return new Map(
    latest.flatMap((game) => {
      if (game?.status !== "playing") return [];
      return [[game.mode, "rules" in game ? game.rules : modeOf(game.mode).rules]];
    }),
  );
}

/**
 * With no connection, the game to offer is the one that this device has in hand.
 * @param {string} mode
 */
function gameOnDevice(mode) {
  const hole = session && seatedHole(mode);
  return hole && { ...hole.game, status: hole.status };
}

/** @param {string} mode */
async function startOver(mode) {
  if ((await inHand(mode)) && !(await confirmedLeaving(newLabel(mode)))) return;
  await takeSeat(mode, true);
  location.hash = `#/play/${mode}`;
}

/** @param {string} mode */
const aboutPoints = (mode) =>
  `A deal of your own, for points: long runs pay. ${kingRule(acceptsOf(modeOf(mode).rules))}.`;

/** @param {Unfinished} unfinished */
function modeTiles(unfinished) {
  const { rules } = settings();
  const round = allModes().find((each) => isRound(each.mode) && each.rules === rules);
  /** @param {string} mode */
  const start = (mode) =>
    unfinished.has(mode)
      ? [link("Resume", `#/play/${mode}`, "primary"), task("New", () => startOver(mode))]
      : [link("Play", `#/new/${mode}`, "primary")];
  const resumedRules = unfinished.get("practice") ?? rules;
  const practiceRules =
    resumedRules === rules
      ? `Rules: ${rulesName(rules)}.`
      : `Your unfinished game: ${rulesName(resumedRules)}. A new one: ${rulesName(rules)}.`;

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
    tile(
      "people",
      "Live match",
      "Play friends, a rival of your strength or a bot, card by card on the same deal.",
      link("Play", "#/matches", "primary"),
    ),
    tile("sun", "Easy", aboutPoints("easy"), ...start("easy")),
    tile("peak", "Hard", aboutPoints("hard"), ...start("hard")),
    round &&
      tile(
        "cup",
        "A round",
        `${round.holes} holes against a par of ${round.par}. Rules: ${rulesName(rules)}.`,
        ...start(round.mode),
      ),
    // The setting stays with the device, so a round begun elsewhere may be under other rules.
    [...unfinished.keys()]
      .filter((mode) => isRound(mode) && mode !== round?.mode)
      .map((mode) => tile("cup", modeName(mode), "You have this round in hand.", ...start(mode))),
    tile("cards", "Practice", `Never ranked. ${practiceRules}`, ...start("practice")),
    tile(
      "calendar",
      "The archive",
      "Play a day that you missed, or watch the solver’s line.",
      link("Browse", "#/archive"),
    ),
  ];
}

/** @param {() => void} redraw */
function settingsPanel(redraw) {
  /**
   * @param {string} legend
   * @param {"rules" | "shuffle"} name
   * @param {string[][]} choices Each is a value, its label and a note.
   */
  function radioGroup(legend, name, choices) {
    const buttons = choices.map(([value, label, note]) => {
      const onchange = () => {
        changeSettings({ [name]: value });
        redraw();
      };
      const checked = settings()[name] === value;
      return option({ type: "radio", name, value, checked, onchange }, label, note);
    });
    return h("fieldset", h("legend", legend), buttons);
  }

  const rules = ruleSets().map((name) => [name, rulesName(name), kingRule(acceptsOf(name))]);
  return panel(
    "Rules and deals",
    h(
      "div.tiles",
      radioGroup("Rules for rounds and practice", "rules", rules),
      radioGroup("Deals of your own", "shuffle", [
        ["winnable", "Winnable", "The solver has cleared it"],
        ["plain", "Plain", "The first shuffle, come what may"],
      ]),
    ),
    h("p.quiet", "These apply from your next deal or round."),
  );
}
