// One puzzle: the player plays a run and turns the stock, and is shown how it compares.

import { explain } from "../api.js";
import { button } from "../dom.js";
import { listOf, sentences, t } from "../language.js";
import { announce } from "../messages.js";
import { columnOf, TURN } from "../rules.js";
import { playSound } from "../sounds.js";
import { describeWaste } from "../table/commentary.js";
import { cardName, rankName } from "../words.js";
import { control, onwards, RangeTable } from "./table.js";

/** @import { Caption, Setup } from "./table.js" */
/** @typedef {{correct: boolean, lead: string, reason: string, best: string}} Verdict */
/**
 * @typedef {object} Task
 * @property {string} prompt
 * @property {(run: string) => Verdict | Promise<Verdict>} judge
 * @property {{label: string, go: () => unknown}} next
 * @property {boolean} [untilRight] After a wrong answer, the way on is to try again.
 */

const STEP_MS = 550;

export class Puzzle {
  #setup;
  #task;
  #table;
  #signal;
  #marking = false;
  /** @type {Verdict | null} */
  #verdict = null;
  #playback = 0;

  /**
   * @param {Setup} setup
   * @param {Caption} caption
   * @param {Task} task
   * @param {AbortSignal} signal
   */
  constructor(setup, caption, task, signal) {
    this.#setup = setup;
    this.#task = task;
    this.#signal = signal;
    this.#table = new RangeTable(setup, caption, this, signal);
    this.element = this.#table.element;
    signal.addEventListener("abort", () => clearInterval(this.#playback));
    this.#begin();
  }

  /** @param {string} move */
  play(move) {
    const table = this.#table;
    if (this.#verdict || this.#marking) return;
    if (move === TURN) return void this.#answer();
    if (!table.allows(move)) return;
    table.play(move);
    table.say(this.#task.prompt, { spoken: false });
    if (table.position.over) this.#answer();
  }

  undo() {
    if (!this.#verdict && !this.#marking) this.#table.undo();
  }

  goOn() {
    if (!this.#verdict) return;
    if (this.#mustRetry) this.#begin();
    else this.#task.next.go();
  }

  get #mustRetry() {
    return this.#task.untilRight && !this.#verdict?.correct;
  }

  #begin() {
    const table = this.#table;
    const { unseen } = this.#setup;
    clearInterval(this.#playback);
    this.#verdict = null;
    table.moves = "";
    table.draw();
    table.say(this.#task.prompt);
    const ranks = listOf(unseen.map(rankName), "unit");
    const stock = ranks ? t("The stock holds: {ranks}.", { ranks }) : t("The stock is empty.");
    announce(sentences(describeWaste(table.position), stock));
    table.offer(
      control("undo", t("Undo"), () => this.undo()),
      button(
        unseen.length ? t("Turn the stock") : t("Stop here"),
        () => this.play(TURN),
        "primary",
      ),
    );
  }

  async #answer() {
    this.#marking = true;
    try {
      const verdict = await this.#task.judge(this.#table.moves);
      if (!this.#signal.aborted) this.#show(verdict);
    } catch (error) {
      if (this.#signal.aborted) return;
      this.#table.say(explain(error), { lead: t("That could not be marked.") });
    } finally {
      this.#marking = false;
    }
  }

  /** @param {Verdict} verdict */
  #show(verdict) {
    const table = this.#table;
    const { correct, lead, reason, best } = verdict;
    this.#verdict = verdict;
    playSound(correct ? "won" : "holeOver");
    table.say(reason, { lead, right: correct });
    if (correct) table.draw({ settled: true });
    else {
      this.#rewind(best);
      announce(this.#describe(best));
    }
    const label = this.#mustRetry ? t("Try again") : this.#task.next.label;
    announce(t("Press N for: {step}.", { step: label }));
    const watch =
      !correct && best ? [control("forward", t("Watch it"), () => this.#watch(best))] : [];
    table.offer(
      ...watch,
      onwards(label, () => this.goOn()),
    );
  }

  /**
   * Put the cards back, with the best run's numbered.
   * @param {string} best
   */
  #rewind(best) {
    const table = this.#table;
    table.moves = "";
    table.board.number(best);
    table.draw({ marked: best[0] ?? TURN, settled: true });
  }

  /** @param {string} best */
  #watch(best) {
    const table = this.#table;
    clearInterval(this.#playback);
    this.#rewind(best);
    this.#playback = setInterval(() => {
      table.play(best[table.moves.length], { settled: true });
      if (table.moves === best) clearInterval(this.#playback);
    }, STEP_MS);
  }

  /** @param {string} best */
  #describe(best) {
    if (!best) return t("The best choice was to turn the stock at once.");
    const columns = this.#setup.columns.map((column) => [...column]);
    const cards = [...best].map((move) => cardName(columns[columnOf(move)].pop() ?? ""));
    return t("The best run was: {cards}.", { cards: listOf(cards, "unit") });
  }
}
