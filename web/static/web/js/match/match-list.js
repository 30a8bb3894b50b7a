// Matches as the rows of a list.

import { h, link } from "../dom.js";
import { count, moment } from "../words.js";
import { isMe, namesOf, outcomeOf, ownSeat } from "./players.js";

/** @param {Api.Match} match */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Api.Match} match */
export function matchRow(match) {
  const me = ownSeat(match);
  const others = match.players.filter((seat) => !isMe(seat));
  const who = others.length ? `${me ? "With " : ""}${namesOf(others)}` : "Nobody else yet";
  const when = moment(match.starts_at ?? match.created_at);
  const control = link(
    actionOf(match),
    `#/matches/${match.id}`,
    isOver(match) ? "plain" : "primary",
  );
  control.ariaLabel = `${control.text}: ${who}, ${when}`;
  return h(
    "li",
    h(
      "div",
      h("b", headlineOf(match), match.rated && h("span.badge", "Rated")),
      h("span.quiet", who),
      h("span.quiet", `${count(match.holes, "hole")} · ${when}`),
    ),
    control,
  );
}

/** @param {Api.Match} match */
function headlineOf(match) {
  if (match.status === "finished") return outcomeOf(match);
  if (match.status === "open") return match.starts_at ? "Tee time" : "Waiting to start";
  return match.status === "playing" ? `On hole ${match.hole}` : "Cancelled";
}

/** @param {Api.Match} match */
function actionOf(match) {
  if (isOver(match)) return "Result";
  if (match.status === "open") return "Lobby";
  return ownSeat(match)?.left === false ? "Play on" : "Watch";
}
