// Following a match: by its event stream where that works, and by polling where it does not.
// Every event is a whole snapshot, so a gap in the connection loses nothing.

import { ApiError, get, ROOT } from "../api.js";
import { session } from "../session.js";
import { syncClock } from "./clock.js";
import { Tabs } from "./tabs.js";

// The first event comes at once, unless a proxy is holding the stream back.
const FIRST_EVENT_MS = 4000;
// The server sends a heartbeat every five seconds, and the shortest first card has ten.
const SILENCE_MS = 8000;
const POLL_MS = 1500;
const MOST_POLLS_BETWEEN_STREAMS = 20;

/**
 * @typedef {object} Follower
 * @property {(match: Api.Match) => void} onSnapshot
 * @property {(error: ApiError | null) => void} onTrouble Gets null once the server answers again.
 */

/**
 * Pass on the match's snapshots until `signal` aborts.
 * @param {string} id
 * @param {Follower} follower
 * @param {AbortSignal} signal
 */
export async function follow(id, follower, signal) {
  /** @param {Api.Match | undefined} match */
  function onReport(match) {
    follower.onTrouble(null);
    if (match) follower.onSnapshot(match);
  }
  const tabs = new Tabs(`${id} ${session?.player.id}`, onReport, signal);
  /** @type {Follower} */
  const everyTab = {
    onSnapshot(match) {
      tabs.passOn(match);
      follower.onSnapshot(match);
    },
    onTrouble(error) {
      if (error) tabs.passOn(null);
      follower.onTrouble(error);
    },
  };
  while (!signal.aborted) {
    if (tabs.anotherLeads) await tabs.pause(tabs.served ? POLL_MS : await poll(id, follower));
    else await listen(id, everyTab, tabs.lead());
  }
}

/** @type {typeof follow} */
async function listen(id, follower, signal) {
  let polls = 0;
  while (!signal.aborted) {
    // Some servers end the stream after its first event, which must not become a busy loop.
    const leastWait = pause(POLL_MS, signal);
    if (await readStream(id, follower, signal)) {
      polls = 0;
      await leastWait;
      continue;
    }
    polls = Math.min(2 * polls + 1, MOST_POLLS_BETWEEN_STREAMS);
    for (let i = 0; i < polls && !signal.aborted; i++) {
      await pause(await poll(id, follower), signal);
    }
  }
}

/** @param {string} id */
export async function fetchMatch(id) {
  const askedAt = performance.now();
  const match = await get(`/matches/${id}`);
  // With no token the answer may be the browser's copy, and its time an old one.
  syncClock(match, session ? askedAt : undefined);
  return match;
}

/**
 * Ask for the snapshot once. Resolves to the milliseconds to wait before asking again.
 * @param {string} id
 * @param {Follower} follower
 */
export async function poll(id, { onSnapshot, onTrouble }) {
  try {
    const match = await fetchMatch(id);
    onTrouble(null);
    onSnapshot(match);
    return POLL_MS;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    onTrouble(error);
    return Math.max(POLL_MS, 1000 * error.retryAfter);
  }
}

/**
 * Read the stream until it ends, and resolve to whether it delivered anything.
 * It is read with `fetch`, because an EventSource cannot send the token.
 * @param {string} id
 * @param {Follower} follower
 * @param {AbortSignal} signal
 */
async function readStream(id, { onSnapshot, onTrouble }, signal) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  signal.addEventListener("abort", hangUp, { signal: connection.signal });
  addEventListener("offline", hangUp, { signal: connection.signal });
  let watchdog = setTimeout(hangUp, FIRST_EVENT_MS);
  let delivered = false;
  try {
    const response = await fetch(`${ROOT}/matches/${id}/events`, {
      headers: session ? { Authorization: `Bearer ${session.token}` } : {},
      cache: "no-store",
      signal: connection.signal,
    }).catch(() => null);
    if (!response?.ok || !response.body) return false;
    for await (const line of linesOf(response.body)) {
      if (line.startsWith("data:")) {
        delivered = true;
        onTrouble(null);
        onSnapshot(JSON.parse(line.slice("data:".length)));
      }
      if (!delivered) continue;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
    }
    return delivered;
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}

/**
 * The whole lines of a response, which end when it does or when its connection breaks.
 * @param {ReadableStream<BufferSource>} body
 */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await reader.read().catch(() => null);
    if (!chunk || chunk.done) return;
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}

/** @type {(ms: number, signal: AbortSignal) => Promise<void>} */
const pause = (ms, signal) =>
  new Promise((resolve) => (signal.aborted ? resolve() : setTimeout(resolve, ms)));
