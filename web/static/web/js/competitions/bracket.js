// A knock-out's draw: a column for each round, from a chosen round to the final.

import { field, select } from "../common/forms.js";
import { scrollable } from "../common/sheets.js";
import { fill, h, unseen } from "../dom.js";
import { inContext, rich, t } from "../language.js";
import { session } from "../session.js";
import { currentRound, dayRange, hasPassed, roundName } from "./words.js";

/** The quarter-finals and all after them fit a screen, so they are always drawn. */
const ALWAYS_DRAWN = 3;
/** @type {Record<string, string>} */
const WAYS = {
  countback: t("on countback"),
  seed: t("as the better seed"),
  walkover: t("by walkover"),
};

/** @param {Api.Competition} competition */
export function bracket(competition) {
  const { rounds } = competition;
  const current = (currentRound(competition)?.number ?? 1) - 1;
  const latestStart = Math.max(0, rounds.length - ALWAYS_DRAWN);
  const columns = h("div.bracket");
  const frame = scrollable(t("The draw"), columns);
  /** @param {number} start */
  const draw = (start) =>
    fill(
      columns,
      rounds.slice(start).map((round) => column(competition, round)),
    );
  const start = Math.min(current, latestStart);
  draw(start);
  // On a phone the current round may be off to the side, which is known once it is on the page.
  const onceLaidOut = new ResizeObserver(() => {
    const shown = columns.children[current - start];
    if (shown instanceof HTMLElement) frame.scrollLeft = shown.offsetLeft;
    onceLaidOut.disconnect();
  });
  onceLaidOut.observe(frame);
  const starts = rounds
    .slice(0, latestStart + 1)
    .map((round, index) => [String(index), roundName(competition, round)]);
  const menu = select(starts, String(start), (index) => {
    draw(Number(index));
    frame.scrollLeft = 0;
  });
  return [starts.length > 1 && field(t("Show from"), menu), frame];
}

/** @type {(competition: Api.Competition, round: Api.KnockoutRound) => HTMLElement} */
const column = (competition, round) =>
  h(
    "div.round",
    h("h3", roundName(competition, round), h("span.quiet", dayRange(round))),
    h(
      "ol",
      round.ties.map((tie) => h("li", tieBox(tie, round))),
    ),
  );

/** @type {(tie: Api.Tie, round: Api.KnockoutRound) => HTMLElement} */
export function tieBox(tie, round) {
  const way = WAYS[tie.decided_by ?? ""];
  const isScored = hasPassed(round.opens_at) && tie.decided_by !== "bye";
  const sides = tie.seeds.map((seed, side) => {
    const player = tie.players[side];
    if (seed === null)
      return h(
        "div.contender.empty",
        tie.decided_by ? inContext("a tie with no opponent", "Bye") : t("To be decided"),
      );
    const won = seed === tie.winning_seed;
    return h(
      `div.contender${tie.decided_by ? (won ? ".won" : ".lost") : ""}`,
      h("span.seed", rich("<unseen>Seed </unseen>{seed}", { unseen, seed })),
      player
        ? h("a.player", { href: `#/players/${player.id}` }, h("bdi", player.username))
        : h("span.player", t("A former player")),
      won && h("span.unseen", t("wins")),
      isScored && h("b", tie.scores[side]),
    );
  });
  const isOwn = tie.players.some((player) => player && player.id === session?.player.id);
  return h(
    isOwn ? "div.tie.own" : "div.tie",
    sides,
    way && tie.winning_seed && h("p.how-won", way),
  );
}
