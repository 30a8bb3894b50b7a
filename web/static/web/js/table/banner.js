// The end of a hole. It covers the cards but is not modal, and never takes the focus.
// Its buttons and links come first, so that nothing that arrives later can move them.

import { now } from "../api.js";
import { button, closeButton, fill, h, isPresent, sprite } from "../dom.js";
import { askToKeepStorage, keepRecordLink } from "../guest.js";
import { actions, mascot } from "../layout.js";
import { announce } from "../messages.js";
import { isRanked, modeOf } from "../modes.js";
import { session } from "../session.js";
import { flagNumber } from "./heading.js";
import { boardPath, roundScorecard } from "./panels.js";
import { hasClosed } from "./seat.js";
import { share } from "./share.js";
import { Standing } from "./standing.js";
import {
  finishedRound,
  headline,
  isTriumph,
  scoreText,
  uncountedText,
  waitingText,
} from "./verdict.js";

/** @import { Hole } from "./hole.js" */
/** @import { Seat } from "./seat.js" */
/** @typedef {{goOn(): void, undo(): void, canUndo: boolean, toggleBanner(): void}} Commands */

export class Banner {
  #seat;
  #table;
  #standing;
  /** @type {{stage: string, moves: string} | null} */
  #drawn = null;
  /** Aborts once what is being fetched for the details is out of date. */
  #loading = new AbortController();
  #verdict = h("div.verdict");
  #choices = actions();
  #links = h("p.links");
  #problem = h("p.problem", { role: "alert" });
  #details = h("div.details");
  /** @type {HTMLButtonElement | null} */
  #next = null;

  /**
   * @param {Seat} seat
   * @param {Commands} table
   * @param {AbortSignal} signal
   */
  constructor(seat, table, signal) {
    signal.addEventListener("abort", () => this.#loading.abort());
    this.#seat = seat;
    this.#table = table;
    this.#standing = new Standing(seat);
    this.element = h(
      "section.banner.panel",
      { hidden: true, "aria-label": "Result" },
      [this.#verdict, this.#choices, this.#links, this.#problem, this.#details],
      closeButton("Look at the cards", () => table.toggleBanner()),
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
      this.#standing.boasts = {};
      this.element.hidden = true;
      return;
    }
    const newEnding = before?.moves !== hole.moves;
    if (newEnding || (stage === "expired" && before.stage !== stage)) this.#open();
    this.#drawNextButton();
    if (!newEnding && before.stage === stage) return;
    this.#drawLinks();
    this.#drawDetails(stage);
  }

  /** @param {string} text Why the way on did not work. */
  showProblem(text) {
    fill(this.#problem, text);
  }

  #open() {
    const seat = this.#seat;
    const { hole } = seat;
    const expired = hole.status === "expired";
    const triumph = !expired && isTriumph(seat);
    const birdie = mascot(flagNumber(seat));
    birdie.classList.toggle("cheering", triumph);
    const score = expired ? "It was not handed in before the day ended." : scoreText(seat);
    fill(this.#verdict, birdie, h("div", h("h2", headline(seat)), h("p", score)));

    const midRound = hole.game.round && !finishedRound(seat);
    const undoable = this.#table.canUndo && (midRound || !hole.position.cleared);
    const shareable = !expired && !midRound;
    fill(
      this.#choices,
      undoable && button([sprite("undo"), "Undo"], () => this.#table.undo()),
      shareable && button([sprite("share"), "Share"], () => share(seat, this.#standing.boasts)),
    );
    this.#next = null;
    this.showProblem("");
    this.element.classList.toggle("triumph", triumph);
    // Only for an ending reached just now, not for one that a reload brings back.
    if (triumph && (hole.playing || finishedRound(seat))) this.element.after(confetti());
    this.element.hidden = false;
    const sentences = [headline(seat), score, `Press N for: ${nextLabel(seat)}`];
    announce(sentences.map((text) => (/[.!]$/.test(text) ? text : `${text}.`)).join(" "));
  }

  /** A new meaning gets a new button, which presses.js then guards from a second press. */
  #drawNextButton() {
    const label = nextLabel(this.#seat);
    if (this.#next?.textContent === label) return;
    this.#next?.remove();
    this.#next = button(label, () => this.#table.goOn(), "primary");
    this.#next.setAttribute("aria-keyshortcuts", "N");
    this.#choices.append(this.#next);
  }

  #drawLinks() {
    const { hole, day, round } = this.#seat;
    const { game } = hole;
    if (hole.status === "expired" || round?.status === "playing") return void fill(this.#links);
    const final = !day || Date.parse(day.final_at) <= now();
    // The link keeps its place while the score is on its way, but leads nowhere until it is in.
    const href = hole.playing ? null : `#/games/${game.id}`;
    fill(
      this.#links,
      isRanked(game.mode) && h("a", { href: `#/boards/${boardPath(game)}` }, "Leaderboard"),
      !round && h("a", { href }, final ? "Review" : "Replay"),
      session?.player.guest && keepRecordLink(),
    );
  }

  /** @param {string} stage */
  async #drawDetails(stage) {
    const seat = this.#seat;
    const { hole, round } = seat;
    this.#loading.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    const warning = {
      offline: waitingText(seat),
      refused: hole.trouble?.message,
      finished: uncountedText(hole),
      expired: uncountedText(hole),
    }[stage];
    const progress = {
      unsigned: "You can still undo. Go on to hand in this score and see the best possible.",
      sending: "Handing in your card…",
    }[stage];
    const note = warning ? h("p.warning", warning) : progress && h("p.quiet", progress);
    const card = round && roundScorecard(round, finishedRound(seat) ? [] : [hole.position.strokes]);
    fill(this.#details, note, card);
    if (warning) announce(warning);
    if (hole.uncounted) hole.markUncountedSeen();
    if (stage !== "finished" || round?.status === "playing") return;

    askToKeepStorage();
    const { figures, extras, spoken } = await this.#standing.load();
    if (signal.aborted) return;
    const coaching = this.#standing.isCoached && h("p.coaching");
    fill(
      this.#details,
      note,
      figures,
      coaching,
      card,
      extras,
      session?.player.guest && guestNote(),
    );
    announce(spoken.filter(isPresent).join(" "));

    if (!coaching) return;
    fill(coaching, h("span.quiet", "The coach is going over your hole…"));
    const verdict = await this.#standing.coachsVerdict(signal);
    const review = h("a", { href: `#/games/${hole.game.id}` }, "See where");
    fill(
      coaching,
      verdict ? [verdict, " ", review] : h("span.quiet", "The coach is busy just now."),
    );
    if (verdict) announce(verdict);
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

/** @param {Seat} seat */
function nextLabel(seat) {
  const { hole, day } = seat;
  const { game } = hole;
  if (finishedRound(seat)) return "New round";
  if (game.round) return game.hole === modeOf(game.mode).holes ? "Finish round" : "Next hole";
  if (!day) return "New deal";
  if (hole.sealed && hole.status !== "expired") return "Medal board";
  return hole.status === "expired" || hasClosed(day) ? "Today’s hole" : "Play again";
}

const guestNote = () =>
  h(
    "p.quiet",
    "A guest’s scores last only while this browser remembers them. Have an account? ",
    h("a", { href: "#/sign-in" }, "Sign in to it"),
    ".",
  );

function confetti() {
  const scraps = Array.from({ length: 36 }, () =>
    h("i", { vars: { x: Math.random(), drift: Math.random() - 0.5, lag: Math.random() } }),
  );
  const shower = h("div.confetti", scraps);
  setTimeout(() => shower.remove(), 3500);
  return shower;
}
