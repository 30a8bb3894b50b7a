// One hole on the table: the player's commands, and redrawing as the hole changes.

import { explain, getIfPossible, noConnection, post } from "../api.js";
import { everySecond, fill, h, sprite } from "../dom.js";
import { sentences, t } from "../language.js";
import { panel } from "../layout.js";
import { announce, confirmed, notify } from "../messages.js";
import { setAddress, showPage } from "../router.js";
import { TURN } from "../rules.js";
import { allowSounds, playSound, soundOfMove } from "../sounds.js";
import { dayCard } from "../today/card.js";
import { hasClosed, isFinal } from "../today/holes.js";
import { greeting, wins } from "../today/news.js";
import { kingRule } from "../words.js";
import { Banner } from "./banner.js";
import { reviewOf } from "./best.js";
import { Board } from "./board.js";
import { describeMove, describeWaste, outlook, refusal } from "./commentary.js";
import { Controls } from "./controls.js";
import { flagNumber, Heading } from "./heading.js";
import { bindKeys } from "./keys.js";
import { confirmedLeaving, newLabel } from "./leaving.js";
import { Lessons } from "./lessons.js";
import { nextStep } from "./next-step.js";
import { keyList, leaders, roundPanel, stockCounts } from "./panels.js";
import { introduction, isTriumph } from "./verdict.js";

/** @import { Child } from "../dom.js" */
/** @import { Seat } from "./seat.js" */
/**
 * Something said about one line, such as a refusal or a hint. It lasts while that line does.
 * @typedef {{text: string, moves: string, marked?: string | null, pending?: boolean, win?: boolean}} Remark
 */

// A sealed stock's turn cannot be taken back, so a second one this soon is read as a double tap.
const DOUBLE_TAP_MS = 450;

export class Table {
  #seat;
  #hole;
  #replaceTable;
  #heading;
  #banner;
  #controls;
  #lessons;
  #dayCard = h("div");
  #leaders = h("div");
  #message = h("p.message");
  #countsLabel = h("span");
  #counts = h("ul.counts", { "aria-label": t("Ranks still in the stock") });
  /** @type {Remark | null} */
  #remark = null;
  /** @type {Child} What the message line starts with until the first move. */
  #opening;
  /** @type {string | null} A line whose last move has yet to be spoken. */
  #unannounced = null;
  #lastTurnAt = -Infinity;
  #greeted = false;
  #wasScored;

  /**
   * @param {Seat} seat
   * @param {(fresh: boolean) => Promise<unknown>} replaceTable Puts the mode's next game in its place.
   * @param {AbortSignal} signal
   */
  constructor(seat, replaceTable, signal) {
    const { hole, round } = seat;
    const { game } = hole;
    this.#seat = seat;
    this.#hole = hole;
    this.#replaceTable = replaceTable;
    this.#heading = new Heading(seat, signal);
    this.#banner = new Banner(seat, this, signal);
    this.#controls = new Controls(seat, this);
    this.#lessons = new Lessons(seat);
    this.#wasScored = hole.status === "finished";
    this.#opening = introduction(seat);
    this.board = new Board(game.deal, flagNumber(seat), (move) => this.play(move));

    const play = h(
      "div.play",
      this.board.element,
      this.#banner.element,
      this.#message,
      h("div.tally", h("p", this.#countsLabel, h("b", kingRule(hole.accepts))), this.#counts),
      this.#controls.element,
    );
    const side = h(
      "div.side",
      round && roundPanel(round, seat.records),
      this.#dayCard,
      this.#leaders,
      panel(t("Keys"), keyList()),
    );
    this.element = h("div.table", this.#heading.element, h("div.fairway", play, side));

    allowSounds(signal);
    bindKeys(this.board.spots, this, signal);
    hole.addEventListener("change", () => this.#draw(), { signal });
    hole.addEventListener("replaced", () => this.#say(t("Picked up from your other screen.")), {
      signal,
    });
    document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
    addEventListener("offline", () => hole.send(), { signal });
    addEventListener("online", () => this.#continueRound(), { signal });
    seat.today?.addEventListener("change", () => this.#drawDay(), { signal });
    const { day } = seat;
    if (day) everySecond(() => hasClosed(day) && this.#drawClosedDay(), signal);
    this.#drawDay();
    const previous = round?.holes.at(-1);
    if (previous && hole.playing) this.#tellBestOf(previous, signal);
  }

  /** @param {string} move */
  play(move) {
    const hole = this.#hole;
    const { position } = hole;
    if (hole.locked || position.over || position.waste === null) return;
    const { day } = this.#seat;
    if (day && isFinal(day)) return this.#say(t("This hole has closed."));
    this.#heading.startTimer();
    if (!position.legalMoves.includes(move)) {
      this.board.refuse(move, position);
      playSound("refused");
      return this.#say(refusal(move, position, hole.accepts));
    }
    if (hole.sealed && move === TURN) {
      if (performance.now() - this.#lastTurnAt < DOUBLE_TAP_MS) return;
      this.#lastTurnAt = performance.now();
    }
    this.#unannounced = hole.moves + move;
    hole.setMoves(hole.moves + move);
    const after = hole.position;
    if (!after.over) soundOfMove(after);
    else playSound(after.cleared || isTriumph(this.#seat) ? "won" : "holeOver");
  }

  get canUndo() {
    return this.#whyNoUndo() === null;
  }

  #whyNoUndo() {
    const { locked, repeatable, sealed, moves, status } = this.#hole;
    const { day } = this.#seat;
    if (locked && !repeatable) return t("This hole has been handed in.");
    if (status === "expired" || (locked && day && hasClosed(day)))
      return t("This hole has closed.");
    if (!moves) return t("There is nothing to undo.");
    return sealed && moves.endsWith(TURN) ? t("In the Medal, a turned card stays turned.") : null;
  }

  undo() {
    const hole = this.#hole;
    const objection = this.#whyNoUndo();
    if (objection) return this.#say(objection);
    const { locked } = hole;
    hole.setMoves(hole.moves.slice(0, -1));
    announce(sentences(t("Undone."), describeWaste(hole.position), outlook(hole)));
    if (locked) this.#say(t("This is a new attempt. The score that you handed in stands."));
  }

  async hint() {
    const hole = this.#hole;
    const { moves } = hole;
    if (hole.sealed) return this.#say(t("There are no hints in the Medal."));
    if (hole.locked || hole.position.over || this.#remark?.pending) return;
    this.#heading.startTimer();
    this.#say(t("Reading the green…"), { pending: true });
    try {
      if (hole.awaitsGame) await hole.send();
      if (hole.awaitsGame) throw hole.trouble ?? noConnection();
      const { move, reason } = await post(`/games/${hole.game.id}/hint`, { moves });
      if (hole.moves === moves) this.#say(reason, { marked: move });
    } catch (error) {
      if (hole.moves === moves) this.#say(sentences(t("No hint just now."), explain(error)));
    }
  }

  /** What N does once the hole is over. */
  goOn() {
    const hole = this.#hole;
    if (hole.playing && !hole.position.over) return;
    if (this.#seat.round?.status === "playing") {
      if (hole.playing) hole.sign();
      else this.#continueRound();
      return;
    }
    const { address } = nextStep(this.#seat);
    if (!address) this.#openNext(!hole.sealed);
    else if (location.hash === address) showPage();
    else location.hash = address;
  }

  playAgain() {
    this.#openNext(true);
  }

  /** @param {Api.Board} board */
  showLeaders(board) {
    fill(this.#leaders, leaders(board));
  }

  toggleBanner() {
    const { element } = this.#banner;
    element.hidden = !element.hidden;
    element.classList.remove("after-the-fan");
    if (element.hidden) this.#controls.result.focus();
  }

  async restart() {
    const hole = this.#hole;
    const question = t("This undoes every move of the hole.");
    if (hole.moves && !(await confirmed(t("Back to the tee?"), question, t("Restart")))) return;
    if (hole.locked) return;
    this.#heading.resetTimer();
    hole.setMoves("");
    announce(sentences(t("Back at the start."), outlook(hole)));
  }

  async dealAnother() {
    const { hole, round } = this.#seat;
    const begun = hole.moves !== "" || round?.holes.length;
    if (!begun || (await confirmedLeaving(newLabel(hole.game.mode)))) this.#openNext(true);
  }

  #continueRound() {
    if (this.#seat.round?.status === "playing" && !this.#hole.playing) this.#openNext(false);
  }

  /** @param {boolean} fresh */
  async #openNext(fresh) {
    this.#banner.showProblem("");
    try {
      await this.#replaceTable(fresh);
    } catch (error) {
      const text = sentences(t("The next hole could not be dealt."), explain(error));
      if (this.#banner.element.hidden) notify(text);
      else this.#banner.showProblem(text);
    }
  }

  /**
   * A round's hole is reviewed only once handed in, by which time its banner has gone.
   * @param {Api.Game} previous
   * @param {AbortSignal} signal
   */
  async #tellBestOf(previous, signal) {
    const review = await reviewOf(previous.id);
    if (!review || signal.aborted) return;
    const text = t("The best possible on hole {hole} was {score}.", {
      hole: previous.hole ?? 1,
      score: review.best_strokes,
    });
    this.#opening = text;
    if (!this.#hole.moves) announce(text);
    this.#draw();
  }

  #drawDay() {
    const { hole, day, today } = this.#seat;
    if (!day || !today) return this.#draw();
    const earlier = today.resultOf(day.mode);
    if (earlier && !hole.locked && !hole.sealed) hole.markStockKnown();
    fill(this.#dayCard, !hasClosed(day) && dayCard(today, day.mode));
    const [win] = wins(today);
    const news = win ?? greeting(today);
    if (news && !today.hasScore && !day.voided && !this.#greeted) {
      this.#greeted = true;
      // A win is told even over a game that was begun earlier.
      if (win) this.#remark = { text: win, moves: hole.moves, win: true };
      else this.#opening = news;
      announce(news);
    }
    this.#draw();
  }

  /** At midnight the heading and the banner lead to the new hole. */
  #drawClosedDay() {
    fill(this.#dayCard);
    this.#heading.draw(false);
    this.#banner.draw();
  }

  /** The game may have gone on elsewhere while this tab was out of sight. */
  async #catchUp() {
    const hole = this.#hole;
    if (document.hidden || hole.game.status !== "playing") return;
    const game = await getIfPossible(`/games/${hole.game.id}`);
    if (!game) return;
    hole.merge(game);
    hole.send();
  }

  /**
   * @param {string} text
   * @param {Partial<Remark>} [extras]
   */
  #say(text, extras) {
    this.#remark = { text, moves: this.#hole.moves, ...extras };
    announce(text);
    this.#draw();
  }

  #draw() {
    const hole = this.#hole;
    const { position, moves } = hole;
    if (this.#remark?.moves !== moves) this.#remark = null;
    const lesson = this.#lessons.current();
    if (this.#unannounced === moves && position.waste !== null) {
      this.#unannounced = null;
      announce(sentences(describeMove(moves.slice(-1), position), lesson?.text ?? outlook(hole)));
    }
    const remark = this.#remark ?? (this.#seat.day?.voided && !moves ? null : lesson);
    const playable = hole.locked ? "" : position.legalMoves;
    this.board.draw(position, moves, { playable, marked: remark?.marked });
    this.#heading.draw(lesson?.topic === "score");
    const opening = !moves && this.#opening;
    const usual = opening ? h("span", opening, " ", outlook(hole, true)) : outlook(hole);
    const won = this.#remark?.win && h("span.remark.win", sprite("cup"), this.#remark.text);
    fill(this.#message, won || (remark ? h("span.remark", remark.text) : usual));
    fill(this.#counts, stockCounts(position));
    // A phone has no room for both, and a second line would shrink the cards in mid-game.
    const offline = !navigator.onLine || hole.trouble?.status === 0;
    const warning = offline ? t("Offline") : hole.trouble && t("Not saved");
    fill(this.#countsLabel, warning ? h("span.connection", warning) : t("In the stock"));
    this.#controls.draw();
    this.#drawEnding();
  }

  #drawEnding() {
    const bannerHadFocus = this.#banner.element.contains(document.activeElement);
    this.#banner.draw();
    if (bannerHadFocus && this.#banner.element.hidden) this.#controls.undo.focus();
    const scored = this.#hole.status === "finished";
    if (scored === this.#wasScored) return;
    this.#wasScored = scored;
    if (!scored) return void fill(this.#leaders);
    const { game } = this.#hole;
    // Today moves on from a finished hole, but a reload should bring the result back.
    if (this.#seat.day) setAddress(`#/play/${game.mode}`);
    this.#seat.today?.noteScore(game);
    this.#continueRound();
  }
}
