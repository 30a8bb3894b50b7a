// The end of a hole. It covers the cards but is not modal, and never takes the focus.

import { get, now } from "../api.js";
import { button, fill, h, sprite } from "../dom.js";
import { actions, figures, mascot } from "../layout.js";
import { announce } from "../messages.js";
import { holePar, inPoints, isRanked, modeOf } from "../modes.js";
import { session } from "../session.js";
import { againstPar, count, number } from "../words.js";
import { bestFigure } from "./best.js";
import { distributionChart } from "./distribution.js";
import { boardPath, scorecard } from "./panels.js";
import { share } from "./share.js";

export class Banner {
  #seat;
  #table;
  #stage = null;
  #facts = {};
  #head = h("div.verdict");
  #details = h("div.details");
  #choices = actions();
  #links = h("p.links");

  /** `table` gives `goOn`, `undo` and `toggleBanner`. */
  constructor(seat, table) {
    this.#seat = seat;
    this.#table = table;
    const close = button(sprite("close"), () => table.toggleBanner(), "close");
    close.setAttribute("aria-label", "Look at the cards");
    this.element = h(
      "section.banner.panel",
      { hidden: true, "aria-label": "Result" },
      this.#head,
      this.#details,
      this.#choices,
      this.#links,
      close,
    );
  }

  get #roundOver() {
    return this.#seat.round?.status === "finished";
  }

  get #scoreText() {
    const { hole, round } = this.#seat;
    const { mode } = hole.game;
    const { points, strokes } = hole.position;
    if (this.#roundOver) return `${count(round.total, "stroke")}, ${againstPar(round.to_par)}`;
    if (inPoints(mode)) return count(points, "point");
    return `${count(strokes, "stroke")}, ${againstPar(strokes - holePar(mode))}`;
  }

  get #headline() {
    const { hole, day } = this.#seat;
    const { cleared, cardsLeft, strokes } = hole.position;
    if (hole.game.status === "expired") return "This hole has closed";
    if (this.#roundOver) return "Round complete";
    if (cleared) return strokes === day?.best_score ? "A perfect hole!" : "Cleared!";
    return `${cardsLeft <= 3 ? "So close: " : ""}${count(cardsLeft, "card")} left`;
  }

  get #nextLabel() {
    const { game } = this.#seat.hole;
    if (game.status === "expired") return "Today’s hole";
    if (this.#roundOver) return "New round";
    if (game.round) return game.hole === modeOf(game.mode).holes ? "Finish round" : "Next hole";
    return { daily: "Play again", medal: "Medal board" }[game.mode] ?? "New deal";
  }

  /** Follow the hole from over, through sending, to scored. */
  draw() {
    const { hole } = this.#seat;
    const stage = stageOf(hole);
    if (stage === this.#stage) return;
    const arriving = this.#stage === null;
    this.#stage = stage;
    if (stage === null) {
      this.element.hidden = true;
      return;
    }
    if (arriving || stage === "expired") this.#open();
    if (stage === "finished" && (!hole.game.round || this.#roundOver)) this.#showStanding();
    else this.#showWaiting();
  }

  #open() {
    const seat = this.#seat;
    const { hole, day } = seat;
    const expired = this.#stage === "expired";
    const birdie = mascot(day?.number ?? hole.game.hole ?? 1);
    birdie.classList.toggle("cheering", hole.position.cleared);
    const score = expired ? "It was not handed in before the day ended." : this.#scoreText;
    fill(this.#head, birdie, h("div", h("h2", this.#headline), h("p", score)));
    const second =
      hole.game.round && !this.#roundOver
        ? button([sprite("undo"), "Undo"], () => this.#table.undo())
        : button([sprite("share"), "Share"], () => share(seat, score, this.#facts));
    const next = button(this.#nextLabel, () => this.#table.goOn(), "primary");
    fill(this.#choices, !expired && second, next);
    this.element.classList.toggle("cleared", hole.position.cleared);
    // Only for a clear made just now, not for one that a reload brings back.
    if (hole.position.cleared && hole.playing) this.element.after(confetti());
    this.element.hidden = false;
    const sentences = [this.#headline, score, `Press N for: ${this.#nextLabel}`];
    announce(sentences.map((text) => (/[.!]$/.test(text) ? text : `${text}.`)).join(" "));
  }

  #scorecard() {
    const { hole, round } = this.#seat;
    if (!round) return null;
    const strokes = round.holes.map(({ result }) => result.strokes);
    if (!this.#roundOver) strokes.push(hole.position.strokes);
    return scorecard(round.mode, strokes, round.holes);
  }

  #showWaiting() {
    const note = {
      unsigned: "You can still undo. Go on to hand in this score and see the best possible.",
      sending: "Handing in your card…",
      offline:
        "The server is out of reach. Your score is safe on this device, and will be sent when it returns.",
      refused: this.#seat.hole.trouble?.message,
    }[this.#stage];
    fill(this.#details, this.#scorecard(), note && h("p.quiet", note));
    if (this.#stage === "offline" || this.#stage === "refused") announce(note);
  }

  async #showStanding() {
    const { hole, day, round } = this.#seat;
    const { game } = hole;
    // Each of these is an extra: the result stands without it.
    const optional = (path) => get(path).catch(() => null);
    const [board, stats] = await Promise.all([
      isRanked(game.mode) ? optional(`/leaderboards/${boardPath(game)}&limit=1`) : null,
      game.mode === "daily" ? optional("/me/stats") : null,
    ]);
    // The board's figures are fresher, but the answer to the score had a rank too.
    const me = board ? board.me : game.standing;
    const rank = me && `${number(me.rank)} of ${number((board ?? me).players)}`;
    const streak = stats?.streak.current;
    const inWords = (strokes) => bestText(strokes, game.mode);
    const best = day ? inWords(day.best_score) : bestFigure(round?.holes ?? [game], inWords);
    const earlier = me && me.score !== (round ? round.total : game.result.score);
    this.#facts = { rank: !earlier && rank, streak };

    fill(
      this.#details,
      figures([
        me && ["Rank", rank],
        earlier && ["Your best", number(me.score)],
        ["Best possible", best],
        stats && ["Streak", count(streak, "day")],
        !round && !stats && ["Longest run", game.result.longest_run],
      ]),
      this.#scorecard(),
      board?.players > 0 && distributionChart(board.distribution, me?.score, inPoints(game.mode)),
      board?.voided && h("p.quiet", "This hole was withdrawn, so it has no board."),
    );
    const final = !day || Date.parse(day.final_at) <= now();
    const links = [
      isRanked(game.mode) && ["Leaderboard", `#/boards/${boardPath(game)}`],
      !round && [final ? "Review" : "Replay", `#/games/${game.id}`],
      session?.player.guest && ["Keep my record", "#/account"],
    ];
    fill(
      this.#links,
      links.filter(Boolean).map(([text, href]) => h("a", { href }, text)),
    );
    if (me) announce(`Rank ${rank}.`);
  }
}

function confetti() {
  const scraps = Array.from({ length: 36 }, () =>
    h("i", { vars: { x: Math.random(), drift: Math.random() - 0.5, lag: Math.random() } }),
  );
  const shower = h("div.confetti", scraps);
  setTimeout(() => shower.remove(), 3500);
  return shower;
}

function stageOf(hole) {
  if (!hole.playing) return hole.game.status;
  if (!hole.position.over) return null;
  if (!hole.awaitsScore) return "unsigned";
  if (!hole.trouble) return "sending";
  return hole.trouble.temporary ? "offline" : "refused";
}

// The solver counts strokes, which mean little to someone playing for points.
function bestText(strokes, mode) {
  if (strokes === null) return "Sealed";
  if (!inPoints(mode)) return number(strokes);
  return strokes > 0 ? `${strokes} left` : "A clear";
}
