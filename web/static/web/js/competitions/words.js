// What a competition's state is called, and what is at stake in it for the player.

import { now } from "../api.js";
import { formatDate } from "../boards/periods.js";
import { inContext, LOCALE, plural, sentences, t } from "../language.js";
import { session } from "../session.js";
import { ordinal } from "../words.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const LAST_ROUNDS = [
  inContext("a round of a knock-out", "Final"),
  t("Semi-final"),
  t("Quarter-final"),
];

/** @type {(competition: Api.Competition, round: Api.KnockoutRound) => string} */
export const roundName = ({ rounds }, round) =>
  LAST_ROUNDS[rounds.length - round.number] ??
  inContext("a round of a knock-out", "Round {n}", { n: round.number });

/**
 * A moment by this device's clock, with its zone, since the members may be far apart.
 * @param {string} time
 */
export const when = (time) =>
  new Date(time).toLocaleString(LOCALE, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** @param {string} date */
export const shortDay = (date) => formatDate(date, { day: "numeric", month: "short" });

/** @param {{first_day: string, last_day: string}} days */
export const dayRange = ({ first_day, last_day }) =>
  first_day === last_day
    ? shortDay(first_day)
    : t("{first} to {last}", { first: shortDay(first_day), last: shortDay(last_day) });

/** @param {string} time */
export const hasPassed = (time) => Date.parse(time) <= now();

/** @param {Api.Competition} competition */
export const summary = (competition) =>
  [
    competition.format === "league" ? t("League") : t("Knock-out"),
    dayRange(competition),
    competition.qualifiers && !competition.entrants
      ? t("Top {top} qualify", { top: competition.qualifiers.top })
      : plural("{n} entrant", "{n} entrants", competition.entrants),
  ].join(" · ");

/** @param {Api.Competition} competition */
export function rules({ format, days, best_days }) {
  if (format !== "league") {
    return sentences(
      plural(
        "Each round adds up the points of {n} Medal.",
        "Each round adds up the points of {n} Medals.",
        days,
      ),
      t("A level tie goes to the better last day, and then to the better seed."),
    );
  }
  return best_days < days
    ? t(
        "Your best {best} of {days} Medals count. Level totals are split by the last day, then the day before.",
        { best: best_days, days },
      )
    : t("Every Medal counts. Level totals are split by the last day, then the day before.");
}

/**
 * The round that is being played or is about to be decided, or at the end the final.
 * @param {Api.Competition} competition
 */
export const currentRound = ({ rounds }) =>
  rounds.find(({ final_at }) => !hasPassed(final_at)) ?? rounds.at(-1);

/**
 * What happens next and when, or null once nothing will.
 * @param {Api.Competition} competition
 */
export function whatIsNext(competition) {
  const { status, format, opens_at } = competition;
  if (status === "open") {
    return format === "league"
      ? t("The first Medal opens on {time}.", { time: when(opens_at) })
      : t("The draw is made, and the first Medal opens, on {time}.", { time: when(opens_at) });
  }
  if (status !== "playing") return null;
  const { closes_at, final_at } = currentRound(competition) ?? competition;
  if (hasPassed(closes_at)) return t("The results are final on {time}.", { time: when(final_at) });
  return format === "league"
    ? t("The last Medal closes on {time}.", { time: when(closes_at) })
    : t("This round’s last Medal closes on {time}.", { time: when(closes_at) });
}

/**
 * The player's latest tie, and which of its two places is theirs.
 * @param {Api.Competition} competition
 */
function ownTie({ rounds }) {
  const isOwn = (/** @type {Api.PlayerName | null} */ player) => player?.id === session?.player.id;
  for (const round of rounds.toReversed()) {
    const tie = round.ties.find(({ players }) => players.some(isOwn));
    if (tie) return { round, tie, side: tie.players.findIndex(isOwn) };
  }
  return null;
}

/** @param {Api.Competition} competition */
export function isKnockedOut(competition) {
  const own = ownTie(competition);
  return Boolean(own?.tie.decided_by && own.tie.winning_seed !== own.tie.seeds[own.side]);
}

/**
 * Where the player stands in a competition that is being played, or null if they are not in it.
 * @param {Api.Competition} competition
 */
export function stake(competition) {
  const { me, entrants, status } = competition;
  if (!me || status !== "playing") return null;
  const own = ownTie(competition);
  if (!own) {
    const standing = me.score
      ? plural(
          "You are {place} of {entrants}, with {n} point.",
          "You are {place} of {entrants}, with {n} points.",
          me.score,
          { place: ordinal(me.rank), entrants },
        )
      : t("You have yet to score.");
    return sentences(standing, timeLeft(competition.closes_at));
  }
  const { round, tie, side } = own;
  const name = roundName(competition, round);
  const rival = tie.players[1 - side]?.username;
  if (isKnockedOut(competition)) return t("{round}: you are out.", { round: name });
  if (tie.decided_by) return t("{round}: you have a walkover.", { round: name });
  if (!hasPassed(round.opens_at)) {
    return rival
      ? t("{round} against {rival}: it begins on {time}.", {
          round: name,
          rival,
          time: when(round.opens_at),
        })
      : t("{round}: you are through. It begins on {time}.", {
          round: name,
          time: when(round.opens_at),
        });
  }
  if (!rival)
    return t("{round}: it has begun, and your opponent will be known within the hour.", {
      round: name,
    });
  const [ours, theirs] = [tie.scores[side] ?? 0, tie.scores[1 - side] ?? 0];
  const state = [
    t("{round} against {rival}: you trail {ours} to {theirs}.", {
      round: name,
      rival,
      ours,
      theirs,
    }),
    t("{round} against {rival}: you are level at {ours}.", { round: name, rival, ours }),
    t("{round} against {rival}: you lead {ours} to {theirs}.", {
      round: name,
      rival,
      ours,
      theirs,
    }),
  ][Math.sign(ours - theirs) + 1];
  return sentences(state, timeLeft(round.closes_at));
}

/** @param {string} closesAt */
function timeLeft(closesAt) {
  const days = Math.ceil((Date.parse(closesAt) - now()) / DAY_MS);
  if (days < 1) return t("The last scores are coming in.");
  return days === 1
    ? t("This is the last day.")
    : plural("There is {n} day left.", "There are {n} days left.", days);
}
