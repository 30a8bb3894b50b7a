// One hole of a match on the table: the player's run, the rivals and the shot clock.

/** @import { Connection } from "./page.js" */

import { button, fill, h, sprite } from "../dom.js";
import { number, sentences, t } from "../language.js";
import { actions, figures, panel, sky } from "../layout.js";
import { announce } from "../messages.js";
import { TURN } from "../rules.js";
import { playSound, soundOfMove, soundSwitch } from "../sounds.js";
import { Board } from "../table/board.js";
import { describeMove, describeWaste, refusal } from "../table/commentary.js";
import { bindKeys } from "../table/keys.js";
import { stockCounts } from "../table/panels.js";
import { kingRule } from "../words.js";
import { onTicks } from "./clock.js";
import { describeLeader, situation } from "./commentary.js";
import { concedeButton } from "./leaving.js";
import { OwnLine } from "./own-line.js";
import { ownSeat } from "./players.js";
import { rivalStrip, Standings } from "./rivals.js";
import { ShotClock } from "./shot-clock.js";

// Ready cannot be taken back, and a press this soon after a turn was meant for the card before.
const TOO_SOON_MS = 450;

export class MatchTable {
  #match;
  #line;
  #board;
  #clock = new ShotClock();
  #cardsLeft = h("span");
  #strip = h("ul.rival-strip", { "aria-label": t("Rivals") });
  #standings;
  #message = h("p.situation");
  #stockLabel = h("span");
  #counts = h("ul.counts", { "aria-label": t("Ranks still in the stock") });
  #undo = button([sprite("undo"), t("Undo")], () => this.undo(), "turf");
  #ready = button(t("Ready"), () => this.play(TURN), "ready");
  /** @type {string | null} Why the last press did nothing. */
  #remark = null;
  #turnedAt = -Infinity;

  /**
   * @param {Api.Match} match
   * @param {Api.Game} game
   * @param {Connection} connection
   * @param {AbortSignal} signal
   */
  constructor(match, game, connection, signal) {
    this.#match = match;
    const { take: onSnapshot, refresh: onStale } = connection;
    this.#line = new OwnLine(game, { onChange: () => this.#draw(), onSnapshot, onStale });
    this.#board = new Board(game.deal, match.hole, (move) => this.play(move));

    this.#standings = new Standings(match);

    const title = t("Hole {hole} of {holes}", { hole: match.hole, holes: match.holes });
    const heading = sky(
      h("div", h("h1", title), h("p", match.rated ? t("Rated match") : t("Live match"))),
      figures([
        [t("Cards left"), this.#cardsLeft],
        [t("Clock"), this.#clock.figure],
      ]),
    );
    const play = h(
      "div.play",
      this.#board.element,
      h("div.message.rivals-and-clock", this.#clock.bar, this.#strip, this.#message),
      h("div.tally", h("p", this.#stockLabel, h("b", kingRule(this.#line.accepts))), this.#counts),
      h("div.controls", this.#undo, this.#ready, soundSwitch("turf")),
    );
    const side = h(
      "div.side",
      h(
        "section.panel.round",
        h("h2", t("Players")),
        this.#standings.list,
        actions(this.#standings.more, concedeButton(match)),
      ),
      panel(t("Keys"), keyList()),
    );
    this.element = h("div.table", heading, h("div.fairway", play, side));

    const commands = { play: this.play.bind(this), undo: () => this.undo(), hint() {}, goOn() {} };
    bindKeys(this.#board.spots, commands, signal);
    signal.addEventListener("abort", () => this.#line.stopRetrying());
    onTicks(() => this.#clock.draw(this.#match, !this.#line.locked), signal);
    announce(`${title}. ${describeWaste(this.#line.position)}`);
    playSound("turned");
  }

  /** @param {Api.Match} match */
  update(match) {
    const turned = match.turned > this.#match.turned;
    this.#match = match;
    if (match.game) this.#line.merge(match.game, ownSeat(match)?.ready ?? false);
    if (turned && !this.#line.finished) {
      this.#turnedAt = performance.now();
      this.#remark = null;
      playSound("turned");
      const news = [describeMove(TURN, this.#line.position), situation(match, this.#line)];
      announce(sentences(...news, describeLeader(match)));
    }
    fill(this.#strip, rivalStrip(match));
    this.#standings.update(match);
    this.#handInIfNothingIsLeftToChoose();
    this.#draw();
  }

  /**
   * A press on the stock says ready, since it is the server that turns the card.
   * @param {string} move
   */
  play(move) {
    const line = this.#line;
    const { position } = line;
    if (line.locked) return;
    this.#remark = null;
    if (move === TURN) return this.#sayReady();
    if (!position.legalMoves.includes(move)) {
      this.#board.refuse(move, position);
      playSound("refused");
      return this.#say(refusal(move, position, line.accepts));
    }
    line.setMoves(line.moves + move);
    soundOfMove(line.position);
    this.#handInIfNothingIsLeftToChoose();
    announce(sentences(describeMove(move, line.position), situation(this.#match, line)));
  }

  undo() {
    const line = this.#line;
    if (line.locked) return;
    if (!line.canUndo) return this.#say(t("Only plays since the last card can be undone."));
    this.#remark = null;
    line.setMoves(line.moves.slice(0, -1));
    announce(sentences(t("Undone."), situation(this.#match, line)));
  }

  #sayReady() {
    const { stockLeft, over } = this.#line.position;
    if (performance.now() - this.#turnedAt < TOO_SOON_MS) return;
    if (!stockLeft && !over) return this.#say(t("That was the last card: play on while you can."));
    this.#line.sayReady();
    announce(t("Ready."));
  }

  #handInIfNothingIsLeftToChoose() {
    const line = this.#line;
    const { over, cleared } = line.position;
    if (!line.locked && (cleared || (over && !line.canUndo))) line.sayReady();
  }

  /**
   * Explain a press that did nothing. When no card plays, what to do next matters more than why.
   * @param {string} text
   */
  #say(text) {
    this.#remark = /\d/.test(this.#line.position.legalMoves) ? text : null;
    announce(this.#remark ?? situation(this.#match, this.#line));
    this.#draw();
  }

  #draw() {
    const line = this.#line;
    const { position } = line;
    this.#board.draw(position, line.moves, { playable: line.locked ? "" : position.legalMoves });
    fill(this.#cardsLeft, number(position.cardsLeft));
    fill(this.#message, this.#remark ?? situation(this.#match, line));
    fill(this.#counts, stockCounts(position));
    fill(this.#stockLabel, line.trouble ? h("span.connection", t("Not saved")) : t("In the stock"));
    // Not `disabled`, which would drop the focus of whoever had just pressed it.
    this.#undo.ariaDisabled = String(!line.canUndo);
    this.#ready.ariaDisabled = String(line.locked);
    fill(
      this.#ready,
      line.locked ? t("Waiting…") : position.stockLeft ? t("Ready") : t("Finish hole"),
    );
  }
}

const keyList = () =>
  h(
    "dl.keys",
    [h("dt", h("kbd", "1"), "–", h("kbd", "7")), h("dd", t("Play a column"))],
    [h("dt", h("kbd", "D")), h("dd", t("Say ready for the next card"))],
    [h("dt", h("kbd", "U")), h("dd", t("Undo a play on this card"))],
  );
