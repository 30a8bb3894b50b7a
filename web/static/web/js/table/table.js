// One hole on the table: the player's commands, and redrawing as the hole changes.

import { get, post } from "../api.js";
import { button, fill, h, sprite } from "../dom.js";
import { panel } from "../layout.js";
import { announce, confirmed } from "../messages.js";
import { isRanked } from "../modes.js";
import { TURN } from "../rules.js";
import { cardName, kingRule, number } from "../words.js";
import { Banner } from "./banner.js";
import { bestStrokes } from "./best.js";
import { Board } from "./board.js";
import { describeMove, outlook, refusal } from "./commentary.js";
import { Heading } from "./heading.js";
import { bindKeys } from "./keys.js";
import { confirmedLeaving, newLabel } from "./leaving.js";
import { boardPath, keyList, leaders, scorecard, stockCounts } from "./panels.js";

// A Medal's turn cannot be taken back, so a second one this soon is read as a double tap.
const DOUBLE_TAP_MS = 450;

export class Table {
  #seat;
  #hole;
  #reseat;
  #heading;
  #banner;
  #leaders;
  #buttons;
  #message = h("p.message");
  #label = h("span");
  #counts = h("ul.counts", { "aria-label": "Ranks still in the stock" });
  // Something said about one line (a refusal, a hint), which lasts while that line does.
  #remark = null;
  #opening;
  #unannounced = null;
  #lastTurn = -Infinity;
  #scored = null;

  /** `reseat(fresh)` replaces this table with the mode's next one. */
  constructor(seat, reseat, signal) {
    const { hole, day, round } = seat;
    const { game } = hole;
    this.#seat = seat;
    this.#hole = hole;
    this.#reseat = reseat;
    this.#heading = new Heading(seat, signal);
    this.#banner = new Banner(seat, this);
    this.#leaders = isRanked(game.mode) && !round ? leaders(game) : null;
    this.board = new Board(game.deal, day?.number ?? game.hole ?? 1, (move) => this.play(move));

    const control = (icon, label, command) => button([sprite(icon), label], command, "turf");
    this.#buttons = {
      undo: control("undo", "Undo", () => this.undo()),
      hint: control("bulb", "Hint", () => this.hint()),
      restart: control("again", day ? "Restart" : newLabel(game.mode), () => this.#startOver()),
      result: control("flag", "Result", () => this.toggleBanner()),
    };
    const strokes = round?.holes.map(({ result }) => result.strokes);
    const play = h(
      "div.play",
      this.board.element,
      this.#banner.element,
      this.#message,
      h("div.tally", h("p", this.#label, h("b", kingRule(hole.accepts))), this.#counts),
      h("div.controls", Object.values(this.#buttons)),
    );
    const side = h(
      "div.side",
      round &&
        h("section.panel.round", h("h2", "Scorecard"), scorecard(game.mode, strokes, round.holes)),
      this.#leaders?.element,
      panel("Keys", keyList()),
    );
    this.element = h("div.table", this.#heading.element, h("div.fairway", play, side));

    bindKeys(this.board.spots, this, signal);
    hole.addEventListener("change", () => this.#draw(), { signal });
    hole.addEventListener("replaced", () => this.#say("Picked up from your other screen."), {
      signal,
    });
    document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
    this.#draw();
    if (round?.holes.length && hole.playing) this.#lookBack(round.holes.at(-1), signal);
  }

  play(move) {
    const hole = this.#hole;
    const { position } = hole;
    if (hole.locked || position.over || position.waste === null) return;
    this.#heading.startTimer();
    if (!position.legalMoves.includes(move)) {
      this.board.refuse(move, position);
      return this.#say(refusal(move, position, hole.accepts));
    }
    if (hole.sealed && move === TURN) {
      if (performance.now() - this.#lastTurn < DOUBLE_TAP_MS) return;
      this.#lastTurn = performance.now();
    }
    this.#unannounced = hole.moves + move;
    hole.setMoves(hole.moves + move);
  }

  undo() {
    const hole = this.#hole;
    if (hole.locked) return this.#say("This hole has been handed in.");
    if (!hole.moves) return this.#say("There is nothing to undo.");
    if (!hole.canUndo) return this.#say("In the Medal, a turned card stays turned.");
    hole.setMoves(hole.moves.slice(0, -1));
    announce(`Undone. The waste is the ${cardName(hole.position.waste)}. ${outlook(hole)}`);
  }

  async hint() {
    const { game, moves, sealed, locked, position } = this.#hole;
    if (sealed) return this.#say("There are no hints in the Medal.");
    if (locked || position.over || (this.#remark?.pending && this.#remark.moves === moves)) return;
    this.#heading.startTimer();
    this.#say("Reading the green…", { pending: true });
    const { move, reason } = await post(`/games/${game.id}/hint`, { moves }).catch((error) => ({
      reason: `No hint just now. ${error.message}`,
    }));
    if (this.#hole.moves === moves) this.#say(reason, { marked: move });
  }

  /** What N does once the hole is over. */
  goOn() {
    const hole = this.#hole;
    const { round } = this.#seat;
    if (hole.playing && !hole.position.over) return;
    if (round?.status === "playing") {
      if (hole.playing) hole.sign();
      else this.#reseat(false);
    } else if (hole.sealed && hole.game.status !== "expired") {
      location.hash = `#/boards/${boardPath(hole.game)}`;
    } else {
      this.#reseat(!hole.sealed);
    }
  }

  toggleBanner() {
    const { element } = this.#banner;
    element.hidden = !element.hidden;
    if (element.hidden) this.#buttons.result.focus();
  }

  async #startOver() {
    const hole = this.#hole;
    const { day, round } = this.#seat;
    const ask = () =>
      day
        ? confirmed("Back to the tee?", "This undoes every move of the hole.", "Restart")
        : confirmedLeaving(newLabel(hole.game.mode));
    const begun = hole.moves !== "" || round?.holes.length > 0;
    if (begun && !(await ask())) return;
    if (!day) return this.#reseat(true);
    if (hole.locked) return;
    hole.setMoves("");
    announce(`Back at the start. ${outlook(hole)}`);
  }

  /** A round's hole is reviewed only once handed in, by which time its banner has gone. */
  async #lookBack(previous, signal) {
    const best = await bestStrokes(previous);
    if (best === null || signal.aborted) return;
    this.#opening = `The best possible on hole ${previous.hole} was ${number(best)}.`;
    if (!this.#hole.moves) announce(this.#opening);
    this.#draw();
  }

  /** The game may have gone on elsewhere while this tab was out of sight. */
  async #catchUp() {
    if (document.hidden || !this.#hole.playing) return;
    const game = await get(`/games/${this.#hole.game.id}`).catch(() => null);
    if (game) this.#hole.merge(game);
  }

  #say(text, extras = {}) {
    this.#remark = { text, moves: this.#hole.moves, ...extras };
    announce(text);
    this.#draw();
  }

  #draw() {
    const hole = this.#hole;
    const { position, moves } = hole;
    if (this.#remark?.moves !== moves) this.#remark = null;
    if (this.#unannounced === moves && position.waste !== null) {
      this.#unannounced = null;
      announce(`${describeMove(moves.at(-1), position)} ${outlook(hole)}`);
    }
    const playable = hole.locked ? "" : position.legalMoves;
    this.board.draw(position, moves, { playable, marked: this.#remark?.marked });
    this.#heading.draw(position);
    const remark = this.#remark && h("span.remark", this.#remark.text);
    fill(this.#message, remark ?? outlook(hole, this.#opening));
    fill(this.#counts, stockCounts(position));
    // A phone has no room for both, and a second line would shrink the cards in mid-game.
    const warning = hole.trouble && (hole.trouble.status === 0 ? "Offline" : "Not saved");
    fill(this.#label, warning ? h("span.connection", warning) : "In the stock");
    this.#drawButtons(position.over || !hole.playing);
    this.#drawEnding();
  }

  #drawButtons(over) {
    const { undo, hint, restart, result } = this.#buttons;
    const focused = document.activeElement;
    // Not `disabled`, which would drop the focus of whoever had just pressed it.
    undo.setAttribute("aria-disabled", !this.#hole.canUndo);
    hint.hidden = restart.hidden = over || this.#hole.sealed;
    result.hidden = !over;
    if ([hint, restart, result].includes(focused) && focused.hidden) (over ? result : undo).focus();
  }

  #drawEnding() {
    const bannerHadFocus = this.#banner.element.contains(document.activeElement);
    this.#banner.draw();
    if (bannerHadFocus && this.#banner.element.hidden) this.#buttons.undo.focus();
    const scored = this.#hole.game.status === "finished";
    if (scored === this.#scored) return;
    const justScored = this.#scored === false;
    this.#scored = scored;
    this.#leaders?.refresh();
    if (justScored && this.#seat.round?.status === "playing") this.#reseat(false);
  }
}
