// Matches as the rows of a list.

import { h, link } from "../dom.js";
import { t } from "../language.js";
import { counted, moment } from "../words.js";
import { isMe, namesOf, outcomeOf, ownSeat } from "./players.js";

/** @param {Api.Match} match */
const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Api.Match} match */
export const startOf = (match) => Date.parse(match.starts_at ?? match.created_at);

/** @param {Api.Match[]} matches */
export const soonestFirst = (matches) => matches.toSorted((a, b) => startOf(a) - startOf(b));

/** @param {Api.Match} match */
export function matchRow(match) {
  const me = ownSeat(match);
  const others = match.players.filter((seat) => !isMe(seat));
  const names = namesOf(others, match.field.players - (me ? 1 : 0));
  const nobody = me ? t("Nobody else yet") : t("Nobody has joined");
  const who = others.length ? (me ? t("With {names}", { names }) : names) : nobody;
  const when = moment(match.starts_at ?? match.created_at);
  const control = link(
    actionOf(match),
    `#/matches/${match.id}`,
    isOver(match) ? "plain" : "primary",
  );
  control.ariaLabel = `${control.text}: ${match.name ?? who}, ${when}`;
  return h(
    "li",
    h(
      "div",
      h(
        "b",
        match.name && [h("bdi", match.name), " · "],
        headlineOf(match),
        match.rated && h("span.badge", t("Rated")),
        match.reserved && !isOver(match) && h("span.badge", t("Reserved")),
      ),
      h("span.quiet", who),
      h("span.quiet", `${counted.holes(match.holes)} · ${when}`),
    ),
    control,
  );
}

/** @param {Api.Match} match */
function headlineOf(match) {
  if (match.status === "finished") return outcomeOf(match);
  if (match.status === "open") return match.starts_at ? t("Tee time") : t("Waiting to start");
  return match.status === "playing" ? t("On hole {hole}", { hole: match.hole }) : t("Cancelled");
}

/** @param {Api.Match} match */
function actionOf(match) {
  if (isOver(match)) return t("Result");
  if (match.status === "open") return t("Lobby");
  return ownSeat(match)?.left === false ? t("Play on") : t("Watch");
}
