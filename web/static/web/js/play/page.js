// Every way to play, on one screen.

import { option } from "../common/forms.js";
import { folded } from "../common/lists.js";
import { fill, h, sprite } from "../dom.js";
import { inContext, rich, t } from "../language.js";
import { page, panel } from "../layout.js";
import { acceptsOf, allModes, isRound, isShared, modeOf, ruleSets, rulesName } from "../modes.js";
import { session } from "../session.js";
import { changeSettings, settings } from "../settings.js";
import { newest, seatedHole } from "../table/seat.js";
import { counted, kingRule } from "../words.js";
import { ownDealForm } from "./own-deal.js";

/** @typedef {Map<string, string>} Unfinished The rule set of each mode's unfinished game. */

const EASY_AND_HARD = t(
  "Easy and Hard score points for long runs. Both are kinder than today’s hole, " +
    "where nothing plays on a King.",
);

export async function chooserPage() {
  const unfinished = await unfinishedGames();
  const freePlay = h("div.ways");
  const draw = () => fill(freePlay, freeWays(unfinished));
  draw();
  return page(
    t("Play"),
    rich("Missed a day? It is in <a>the archive</a>.", {
      a: (text) => h("a", { href: "#/archive" }, text),
    }),
    h(
      "div.ways.main-ways",
      way("flag", t("Today’s hole"), t("Try as often as you like"), "#/"),
      way("medal", t("The Medal"), t("One attempt, against everyone"), "#/play/medal"),
      way("people", t("Live match"), t("A friend, a rival or a bot"), "#/matches"),
      way("bulb", t("The range"), t("Five puzzles from your mistakes"), "#/range"),
    ),
    panel(
      t("Free play"),
      freePlay,
      h("p.quiet", EASY_AND_HARD),
      folded(t("Options"), options(draw), ownDealForm()),
    ),
  );
}

/** @type {(icon: string, title: string, about: string, href: string, inHand?: boolean) => HTMLElement} */
function way(icon, title, about, href, inHand) {
  const label = `${inHand ? t("Resume") : t("Play")}: ${title}`;
  return h(
    "a.way",
    { href, "aria-label": label, "aria-description": about },
    sprite(icon),
    h("b", title),
    h("span.quiet", about),
    inHand && h("span.badge", t("Resume")),
  );
}

/** @param {Unfinished} unfinished */
function freeWays(unfinished) {
  const { rules } = settings();
  /** @type {(icon: string, title: string, about: string, mode: string) => HTMLElement} */
  function freeWay(icon, title, about, mode) {
    const inHand = unfinished.has(mode);
    return way(icon, title, about, `#/${inHand ? "play" : "new"}/${mode}`, inHand);
  }
  const kingRuleOf = (/** @type {string} */ mode) => kingRule(acceptsOf(modeOf(mode).rules));
  // The setting stays with the device, so a round begun elsewhere may be under other rules.
  const rounds = allModes().filter(
    (each) => isRound(each.mode) && (each.rules === rules || unfinished.has(each.mode)),
  );
  const practiceRules = rulesName(unfinished.get("practice") ?? rules);
  return [
    freeWay("sun", t("Easy"), kingRuleOf("easy"), "easy"),
    freeWay("peak", t("Hard"), kingRuleOf("hard"), "hard"),
    rounds.map((round) =>
      freeWay(
        "cup",
        t("A round"),
        `${counted.holes(round.holes)} · ${rulesName(round.rules)}`,
        round.mode,
      ),
    ),
    freeWay("cards", t("Practice"), `${t("Never ranked")} · ${practiceRules}`, "practice"),
  ];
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

/** @param {() => void} redraw */
function options(redraw) {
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
  return [
    h(
      "div.tiles",
      radioGroup(t("Rules for rounds and practice"), "rules", rules),
      radioGroup(t("Deals"), "shuffle", [
        ["winnable", t("Winnable"), t("The solver has cleared it")],
        ["plain", inContext("a kind of shuffle", "Plain"), t("The first shuffle, come what may")],
      ]),
    ),
    h("p.quiet", t("These apply from your next deal or round.")),
  ];
}
