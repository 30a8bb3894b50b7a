// #/matches/ID: one page that follows a match from its lobby to its finish.

/** @import { ApiError } from "../api.js" */
/** @import { Visit } from "../router.js" */

import { isTemporary } from "../api.js";
import { fill, find, h, link } from "../dom.js";
import { t } from "../language.js";
import { signpost } from "../layout.js";
import { lookForStarts, stopCalling } from "../match-starts.js";
import { notify } from "../messages.js";
import { redirect, setAddress, setTitle, showPage } from "../router.js";
import { allowSounds } from "../sounds.js";
import { onTicks, secondsUntil, syncClock } from "./clock.js";
import { fetchMatch, follow, poll } from "./feed.js";
import { cancelled, finish } from "./finish.js";
import { gallery } from "./gallery.js";
import { betweenHoles } from "./interval.js";
import { lobby } from "./lobby.js";
import { ownSeat } from "./players.js";
import { MatchTable } from "./table.js";
import { searchEnded, waitingRoom } from "./waiting-room.js";
import { keepScreenAwake } from "./wake-lock.js";

/**
 * What a screen can ask of the page.
 * @typedef {object} Connection
 * @property {(match: Api.Match) => unknown} take Hands over a snapshot that a request answered with.
 * @property {() => Promise<unknown>} refresh Fetches the snapshot now.
 */
/** @typedef {{element: HTMLElement, update(match: Api.Match): unknown}} Screen */

// A deadline that has passed with no news may mean a stream that has died without a word.
const OVERDUE_SECONDS = 1.5;
// How long after the finish the page listens for a rematch.
const REMATCH_SECONDS = 600;
const AWAKE_BEFORE_TEE_SECONDS = 900;
const RETRY_MS = 1000;

/** @param {Visit} visit */
export async function matchPage({ params: [id], signal }) {
  const first = await fetchMatch(id).catch((error) => {
    if (!isTemporary(error)) throw error;
  });
  if (signal.aborted) return null;
  if (!first) return reconnecting(id, signal);
  setAddress(`#/matches/${first.id}`);
  stopCalling(first);
  return new MatchPage(first, signal).element;
}

/**
 * The match's clock may be running, so the page does not wait to be asked to try again.
 * @param {string} id
 * @param {AbortSignal} signal
 */
function reconnecting(id, signal) {
  async function retry() {
    if (signal.aborted) return;
    const error = await fetchMatch(id).catch((failure) => failure);
    if (isTemporary(error)) setTimeout(retry, Math.max(RETRY_MS, 1000 * error.retryAfter));
    else if (!signal.aborted) showPage();
  }
  setTimeout(retry, RETRY_MS);
  return signpost(
    t("Reconnecting…"),
    t("The server cannot be reached. Your match will open as soon as it can."),
    link(t("Today’s hole"), "#/"),
  );
}

class MatchPage {
  element = h("div.match");
  #match;
  #signal;
  #live = new AbortController();
  /** @type {{name: string, screen: Screen, life: AbortController} | null} */
  #showing = null;
  /** @type {ApiError | null} */
  #trouble = null;
  #lostTouch = false;
  #askedAt = -Infinity;
  #banner = h("p.match-trouble", { role: "status" });

  /** @type {import("./feed.js").Follower} */
  #follower = {
    onSnapshot: (match) => this.#take(match),
    onTrouble: (error) => this.#report(error),
  };

  /** @type {Connection} */
  #connection = {
    take: (match) => this.#take(match),
    refresh: () => poll(this.#match.id, this.#follower),
  };

  /**
   * @param {Api.Match} match
   * @param {AbortSignal} signal
   */
  constructor(match, signal) {
    this.#match = match;
    this.#signal = signal;
    signal.addEventListener("abort", () => {
      this.#live.abort();
      this.#showing?.life.abort();
      if (document.fullscreenElement) document.exitFullscreen();
      // A search is ended by leaving its page, which looks for itself if it was too late.
      if (!this.#match.finished_at && !this.#match.bot_offer_at) lookForStarts();
    });
    allowSounds(signal);
    this.#take(match);
    if (this.#live.signal.aborted) return;

    const live = this.#live.signal;
    const { refresh } = this.#connection;
    follow(match.id, this.#follower, live);
    onTicks(() => this.#askIfOverdue(), live);
    keepScreenAwake(() => isUnderWayOrNear(this.#match), live);
    // A phone that slept has missed events, and its monotonic clock may have stood still.
    document.addEventListener("visibilitychange", () => document.hidden || refresh(), {
      signal: live,
    });
    // A run saved in another tab sends no event.
    addEventListener("focus", refresh, { signal: live });
    addEventListener("online", refresh, { signal: live });
  }

  /** @param {Api.Match} match */
  #take(match) {
    if (this.#signal.aborted) return;
    // When two who wait for a quick match are paired, one of them moves to the other's match.
    if (match.id !== this.#match.id) return redirect(`#/matches/${match.id}`);
    if (match.version < this.#match.version) return;
    this.#match = match;
    syncClock(match);
    this.element.classList.toggle("watching", match.club !== null && !ownSeat(match));
    const [name, build] = this.#screenFor(match);
    if (name !== this.#showing?.name) this.#switchTo(name, build);
    this.#showing?.screen.update(match);
    if (!mayStillChange(match)) this.#live.abort();
  }

  /**
   * The screen that a snapshot calls for: a name that changes only when the screen must, and its maker.
   * @param {Api.Match} match
   * @returns {[string, (signal: AbortSignal) => Screen]}
   */
  #screenFor(match) {
    const { status, game, hole, next_hole_at: nextHoleAt } = match;
    const connection = this.#connection;
    const justNow = this.#showing !== null;
    if (status === "finished") return ["over", (signal) => finish(match, justNow, signal)];
    if (status === "cancelled" && match.quick && !hole) {
      return ["over", () => searchEnded(this.#lostTouch)];
    }
    if (status === "cancelled") return ["over", () => cancelled(match)];
    if (status === "open") {
      const screen = match.quick ? waitingRoom : lobby;
      return [
        `open:${match.starts_at}:${match.name}`,
        (signal) => screen(match, connection, signal),
      ];
    }
    if (nextHoleAt) return [`after:${hole}`, (signal) => betweenHoles(match, nextHoleAt, signal)];
    if (!game || ownSeat(match)?.left)
      return [`watching:${hole}`, (signal) => gallery(match, signal)];
    return [`playing:${hole}`, (signal) => new MatchTable(match, game, connection, signal)];
  }

  /** @type {(name: string, build: (signal: AbortSignal) => Screen) => void} */
  #switchTo(name, build) {
    this.#showing?.life.abort();
    const life = new AbortController();
    this.#showing = { name, life, screen: build(life.signal) };
    fill(this.element, this.#showing.screen.element, this.#banner);
    if (!this.element.isConnected) return;
    // A question, such as whether to concede, was about the screen that has just gone.
    for (const question of document.querySelectorAll("dialog")) question.close();
    setTitle(find("h1", this.element).textContent);
    scrollTo(0, 0);
    find("main").focus({ preventScroll: true });
  }

  /** @param {ApiError | null} error */
  #report(error) {
    if (this.#signal.aborted || error?.status === this.#trouble?.status) return;
    if (error?.status === 404 && this.#match.status === "open") {
      notify(t("You are no longer in that match."));
      return redirect("#/matches");
    }
    // The match is no longer this player's to see, and the router has the words for that.
    if (error && !error.temporary) return showPage();
    this.#trouble = error;
    this.#lostTouch ||= error !== null;
    fill(this.#banner, error && t("The connection is lost. Trying again…"));
  }

  #askIfOverdue() {
    const { turns_at, next_hole_at, starts_at, status } = this.#match;
    const deadline = status === "open" ? starts_at : (next_hole_at ?? turns_at);
    if (!deadline || secondsUntil(deadline) > -OVERDUE_SECONDS || this.#trouble) return;
    if (performance.now() - this.#askedAt < 1000 * OVERDUE_SECONDS) return;
    this.#askedAt = performance.now();
    this.#connection.refresh();
  }
}

/** @param {Api.Match} match */
const isUnderWayOrNear = ({ finished_at, starts_at, status }) =>
  !finished_at &&
  (status === "playing" || !starts_at || secondsUntil(starts_at) < AWAKE_BEFORE_TEE_SECONDS);

/** @param {Api.Match} match */
function mayStillChange(match) {
  const { status, finished_at } = match;
  if (status === "open" || status === "playing") return true;
  if (status === "cancelled" || !finished_at || !ownSeat(match)) return false;
  return secondsUntil(finished_at) > -REMATCH_SECONDS;
}
