// Calls a player to their match from any other page, as it is about to start and once it has.

import { hideAlert, showAlert } from "./alerts.js";
import { get, isTemporary } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { session } from "./session.js";
import { playSound } from "./sounds.js";

const WARNING_MS = 60000;
// A host may start at any moment, and the shortest first card has ten seconds.
const SOON_MS = 3000;
const LATER_MS = 30000;
const NEAR_MS = 15 * 60000;

/** @type {Map<string, boolean>} The alerts that apply, and whether each has been closed. */
const calls = new Map();
let timer = 0;
let newestLook = 0;

export function watchForMatchStarts() {
  addEventListener("sessionchange", lookForStarts);
  document.addEventListener("visibilitychange", () => document.hidden || lookForStarts());
}

/**
 * The player has come to this match's page.
 * @param {Api.Match} match
 */
export function stopCalling(match) {
  for (const id of calls.keys()) if (id.endsWith(match.id)) hideAlert(id);
}

/** Look now, and go on looking for as long as the player has a match that is not over. */
export async function lookForStarts() {
  const look = ++newestLook;
  clearTimeout(timer);
  if (!session) return;
  let wait = Infinity;
  try {
    const { results } = await get("/me/matches?status=open,playing");
    if (look !== newestLook) return;
    const elsewhere = results.filter(awaitsPlayer).filter((match) => !isOnScreen(match));
    call(elsewhere.filter((match) => match.status === "playing" || isAboutToStart(match)));
    wait = Math.min(...elsewhere.map(untilNextLook));
  } catch (error) {
    if (isTemporary(error) && timer) wait = 2 * SOON_MS;
  }
  if (look === newestLook) timer = wait < Infinity ? setTimeout(lookForStarts, wait) : 0;
}

/** @param {Api.Match} match */
const addressOf = ({ id }) => `#/matches/${id}`;

/** @param {Api.Match} match */
const isOnScreen = (match) => location.hash === addressOf(match);

/** @param {Api.Match} match */
const awaitsPlayer = ({ finished_at, players }) =>
  !finished_at && players.some(({ player, left }) => player?.id === session?.player.id && !left);

/** @param {Api.Match} match */
const untilStart = ({ starts_at, now }) => Date.parse(starts_at ?? now) - Date.parse(now);

/** @param {Api.Match} match */
const isAboutToStart = (match) => match.starts_at !== null && untilStart(match) <= WARNING_MS;

/** @param {Api.Match} match */
const untilNextLook = (match) =>
  match.status === "open" && untilStart(match) < NEAR_MS ? SOON_MS : LATER_MS;

/** @param {Api.Match[]} matches */
function call(matches) {
  const wanted = new Map(matches.map((match) => [`${match.status} ${addressOf(match)}`, match]));
  for (const id of calls.keys()) {
    if (wanted.has(id)) continue;
    hideAlert(id);
    calls.delete(id);
  }
  for (const [id, match] of wanted) {
    if (calls.get(id)) continue;
    if (!calls.has(id)) playSound("turned");
    calls.set(id, false);
    const [text, label] =
      match.status === "playing"
        ? [t("Your match has started, and the clock is running."), t("Go to the table")]
        : [t("Your tee time starts within a minute."), t("Go to the first tee")];
    showAlert(id, [text, " ", h("a", { href: addressOf(match) }, label)], () =>
      calls.set(id, true),
    );
  }
}
