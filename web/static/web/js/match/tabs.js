// One stream for all of a browser's tabs. Over HTTP/1.1 a browser has six connections to a site,
// and six streams would leave none for playing.
//
// The tab that was last opened or focused leads: it holds the stream, and passes on what it brings.
// Web Locks would not do, since plain HTTP lacks them and a frozen tab keeps its lock.

const REPORT_MS = 1000;
const LEADER_GONE_MS = 3500;

/**
 * @typedef {object} Report What the leader tells the other tabs.
 * @property {number} claim The highest one leads.
 * @property {string | null} topic What it is hearing just now.
 * @property {Api.Match} [match]
 * @property {boolean} [leaving]
 */

export class Tabs {
  // Not translated: a name that only the tabs see.
  #channel = new BroadcastChannel("golf:match stream");
  #topic;
  #claim = 0;
  #heardAt = -Infinity;
  /** @type {Report | null} */
  #leader = null;
  /** @type {AbortController | null} */
  #lead = null;
  #connected = true;
  /** Ends the wait of a tab that is following another. */
  #wake = () => {};

  /**
   * @param {string} topic Tabs on one topic would get the same snapshots from the server.
   * @param {(match: Api.Match | undefined) => void} onReport Gets the leader's news on this topic.
   * @param {AbortSignal} signal
   */
  constructor(topic, onReport, signal) {
    this.#topic = topic;
    this.#channel.onmessage = (/** @type {MessageEvent<Report>} */ { data: report }) => {
      if (this.#lead && (report.leaving || report.claim < this.#claim)) return;
      this.#lead?.abort();
      this.#lead = null;
      this.#leader = report;
      this.#heardAt = performance.now();
      if (report.leaving) this.#stopFollowing();
      else if (report.topic === topic) onReport(report.match);
    };
    const timer = setInterval(() => this.#report({}), REPORT_MS);
    addEventListener("focus", () => this.#stopFollowing(), { signal });
    addEventListener("pagehide", () => this.#report({ leaving: true }), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#report({ leaving: true });
      this.#lead?.abort();
      this.#lead = null;
      this.#channel.close();
    });
  }

  get anotherLeads() {
    return performance.now() - this.#heardAt < LEADER_GONE_MS;
  }

  /** Whether the leader brings this tab all that it needs. */
  get served() {
    return this.#leader?.topic === this.#topic;
  }

  /** Take the lead, until the signal that is returned aborts. */
  lead() {
    this.#claim = Math.max(Date.now(), (this.#leader?.claim ?? 0) + 1) + Math.random();
    this.#lead = new AbortController();
    this.#report({});
    return this.#lead.signal;
  }

  /**
   * Wait that long, or until it is this tab's turn to lead.
   * @param {number} ms
   * @returns {Promise<void>}
   */
  pause(ms) {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, ms);
    });
  }

  /** @param {Api.Match | null} match Null says that the server cannot be reached. */
  passOn(match) {
    this.#connected = match !== null;
    this.#report(match ? { match } : {});
  }

  #stopFollowing() {
    this.#heardAt = -Infinity;
    this.#wake();
  }

  /** @param {Partial<Report>} news */
  #report(news) {
    const topic = this.#connected ? this.#topic : null;
    if (this.#lead) this.#channel.postMessage({ claim: this.#claim, topic, ...news });
  }
}
