// The end of a hole: the score, a picture, one comment, Share and the next step.
// It covers the cards but is not modal, and never takes the focus. Whatever arrives later has its
// room kept for it or goes at the foot, so that no button moves.

import { getIfPossible } from "../api.js";
import { button, closeButton, fill, h, isPresent, sprite } from "../dom.js";
import { askToKeepStorage, keepRecordLink } from "../guest.js";
import { sentences, t } from "../language.js";
import { actions, figures } from "../layout.js";
import { announce } from "../messages.js";
import { isRanked } from "../modes.js";
import { session } from "../session.js";
import { WITHDRAWN } from "../today/holes.js";
import { gamesWithPuzzles, secondThought } from "./best.js";
import { nextStep } from "./next-step.js";
import { boardPath, roundScorecard } from "./panels.js";
import { share } from "./share.js";
import { shotsPicture } from "./shots.js";
import {
  finishedRound,
  isTriumph,
  praise,
  scoreOf,
  scoreParts,
  uncountedText,
  waitingText,
} from "./verdict.js";

/** @import { Hole } from "./hole.js" */
/** @import { Seat } from "./seat.js" */
/** @typedef {{goOn(): void, toggleBanner(): void, showLeaders(board: Api.Board): void}} Commands */

/** With Share, the next step and the close button, that makes six controls. */
const MOST_LINKS = 3;

export class Banner {
  #seat;
  #table;
  /** @type {{stage: string, moves: string} | null} */
  #drawn = null;
  /** Aborts once what is being fetched is out of date. */
  #loading = new AbortController();
  #score = h("div.score");
  #rank = h("div");
  #picture = h("div");
  #comment = h("p.comment");
  #choices = actions();
  #links = h("p.links");
  #note = h("div");
  #problem = h("p.problem", { role: "alert" });
  /** @type {HTMLButtonElement | null} */
  #next = null;
  /** @type {string | null} The rank to boast of, if it is this score that earned it. */
  #boast = null;
  #praise = "";

  /**
   * @param {Seat} seat
   * @param {Commands} table
   * @param {AbortSignal} signal
   */
  constructor(seat, table, signal) {
    signal.addEventListener("abort", () => this.#loading.abort());
    document.addEventListener("visibilitychange", () => this.#catchUp(), { signal });
    addEventListener("online", () => this.#catchUp(), { signal });
    this.#seat = seat;
    this.#table = table;
    this.element = h(
      "section.banner.panel",
      { hidden: true, "aria-label": t("Result") },
      h("div.verdict", this.#score, this.#rank),
      [this.#picture, this.#comment, this.#choices, this.#links, this.#note, this.#problem],
      closeButton(t("Look at the cards"), () => table.toggleBanner()),
    );
  }

  /** Follow the hole from over, through sending, to scored. */
  draw() {
    const { hole } = this.#seat;
    const stage = stageOf(hole);
    const before = this.#drawn;
    this.#drawn = stage ? { stage, moves: hole.moves } : null;
    if (!stage) {
      this.#loading.abort();
      this.element.hidden = true;
      return;
    }
    const newEnding = before?.moves !== hole.moves;
    if (newEnding || (stage === "expired" && before.stage !== stage)) this.#open();
    this.#drawPraise();
    this.#drawNextButton();
    if (!newEnding && before.stage === stage) return;
    this.#drawLinks();
    this.#drawStage(stage, !newEnding);
  }

  /** @param {string} text Why the way on did not work. */
  showProblem(text) {
    fill(this.#problem, text);
  }

  #open() {
    const seat = this.#seat;
    const { hole, round } = seat;
    const expired = hole.status === "expired";
    const triumph = !expired && isTriumph(seat);
    const [score, againstPar] = expired ? [t("This hole has closed")] : scoreParts(seat);
    fill(this.#score, h("h2", score), againstPar && h("p", againstPar));
    fill(this.#rank);
    const unsigned = finishedRound(seat) ? [] : [hole.position.strokes];
    fill(this.#picture, round ? roundScorecard(round, unsigned) : !expired && shotsPicture(hole));
    const shareable = !expired && round?.status !== "playing";
    fill(
      this.#choices,
      shareable && button([sprite("share"), t("Share")], () => share(seat, this.#boast)),
    );
    this.#next = this.#boast = null;
    this.#praise = "";
    this.showProblem("");
    // Only for an ending reached just now, not for one that a reload brings back.
    const celebrating = triumph && (hole.playing || finishedRound(seat) !== null);
    this.element.classList.toggle("triumph", triumph);
    this.element.classList.toggle("after-the-fan", celebrating && hole.position.cleared);
    if (celebrating) this.element.after(confetti());
    this.element.hidden = false;
    const spoken = [score, againstPar].filter(isPresent).join(", ");
    const wayOn = t("Press N for: {step}.", { step: nextStep(seat).label });
    announce(sentences(`${spoken}.`, praise(seat), wayOn));
  }

  /** The praise changes if news of an earlier attempt arrives, and then replaces any lesson. */
  #drawPraise() {
    const text = praise(this.#seat);
    if (text !== this.#praise) fill(this.#comment, text);
    this.#praise = text;
  }

  /** A new meaning gets a new button, which presses.js then guards from a second press. */
  #drawNextButton() {
    const { label } = nextStep(this.#seat);
    if (this.#next?.textContent === label) return;
    this.#next?.remove();
    this.#next = button(label, () => this.#table.goOn(), "primary");
    this.#next.setAttribute("aria-keyshortcuts", "N");
    this.#choices.append(this.#next);
  }

  #drawLinks() {
    const { hole, round } = this.#seat;
    const { game } = hole;
    if (hole.status === "expired" || round?.status === "playing") return void fill(this.#links);
    // The link keeps its place while the score is on its way, but leads nowhere until it is in.
    const href = hole.playing ? null : `#/games/${game.id}`;
    const links = [
      isRanked(game.mode) && h("a", { href: `#/boards/${boardPath(game)}` }, t("Leaderboard")),
      !round && h("a", { href }, t("Review")),
      gamesWithPuzzles.has(game.id) &&
        h("a", { href: `#/range?game=${game.id}` }, t("Practise it")),
      session?.player.guest && keepRecordLink(),
    ];
    fill(this.#links, links.filter(isPresent).slice(0, MOST_LINKS));
  }

  /**
   * @param {string} stage
   * @param {boolean} justReached Whether the banner was already up at the stage before.
   */
  async #drawStage(stage, justReached) {
    const seat = this.#seat;
    const { hole, round, day } = seat;
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const warning = {
      offline: waitingText(seat),
      refused: hole.trouble?.message,
      finished: uncountedText(hole) || (day?.voided && WITHDRAWN),
      expired: uncountedText(hole),
    }[stage];
    fill(this.#note, warning ? h("p.warning", warning) : null);
    if (warning) announce(warning);
    if (hole.uncounted) hole.markUncountedSeen();
    if (stage !== "finished" || round?.status === "playing") return;

    askToKeepStorage();
    // The answer to a score has a rank, but one that was stored on an earlier visit is out of date.
    const { standing } = /** @type {Partial<Api.ScoredGame>} */ (hole.game);
    if (justReached && standing) this.#drawRank(standing);
    this.#readBoard(signal);
    const thought = await secondThought(seat, signal);
    if (!thought || signal.aborted) return;
    fill(this.#comment, h("span", thought));
    announce(thought);
    if (gamesWithPuzzles.has(hole.game.id)) this.#drawLinks();
  }

  /** Others have played while this tab was out of sight or out of reach. */
  #catchUp() {
    if (!document.hidden && this.#drawn?.stage === "finished")
      this.#readBoard(this.#loading.signal);
  }

  /** @param {AbortSignal} signal */
  async #readBoard(signal) {
    const { game } = this.#seat.hole;
    if (!isRanked(game.mode)) return;
    const board = await getIfPossible(`/leaderboards/${boardPath(game)}&limit=5`);
    if (!board || signal.aborted) return;
    this.#drawRank(board.me && { ...board.me, players: board.players });
    this.#table.showLeaders(board);
    this.#seat.today?.noteBoard(board);
    if (board.voided) fill(this.#note, h("p.warning", WITHDRAWN));
  }

  /** @param {Api.Standing | null} standing */
  #drawRank(standing) {
    const rank =
      standing && t("{rank} of {players}", { rank: standing.rank, players: standing.players });
    if (rank && !this.#rank.hasChildNodes()) announce(t("Rank {rank}.", { rank }));
    fill(this.#rank, rank && figures([[t("Rank"), rank]]));
    this.#boast =
      standing?.score === (this.#seat.round?.total ?? scoreOf(this.#seat)) ? rank : null;
  }
}

/** @type {(hole: Hole) => string | null} */
function stageOf(hole) {
  if (!hole.playing) return hole.status;
  if (!hole.position.over) return null;
  if (!hole.awaitsScore) return "unsigned";
  if (!hole.trouble) return "sending";
  return hole.trouble.temporary ? "offline" : "refused";
}

function confetti() {
  const scraps = Array.from({ length: 36 }, () =>
    h("i", { vars: { x: Math.random(), drift: Math.random() - 0.5, lag: Math.random() } }),
  );
  const shower = h("div.confetti", scraps);
  setTimeout(() => shower.remove(), 3500);
  return shower;
}
