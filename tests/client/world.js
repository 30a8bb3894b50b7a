// Just enough of a browser and a server for table/hole.js. tests/web plays against the real ones.

import { replay } from "../../web/static/web/js/rules.js";

const RANKS = "A23456789TJQK";
const accepts = Object.fromEntries(
  [...RANKS].map((rank, i) => [rank, rank === "K" ? "" : (RANKS[i - 1] ?? "") + RANKS[i + 1]]),
);
const MODES = [
  { mode: "daily", shared: true, sealed: false, ranked: true },
  { mode: "medal", shared: true, sealed: true, ranked: true },
  { mode: "easy", shared: false, sealed: false, ranked: true },
  { mode: "practice", shared: false, sealed: false, ranked: false },
];

// A deal of five cards. Playing before each turn clears it, and turning at once leaves two.
const DEAL = { columns: [["3C", "2C"], ["9C"]], waste: "AC", stock: ["8D", "KD"] };
export const CLEAR = "11D2";
export const ONE_LEFT = "11DD";
export const THREE_LEFT = "DD";

class Server {
  games = [];
  requests = [];
  /** "up", "down", or "deaf": it acts on a request, but the answer is lost. */
  connection = "up";
  closed = false;

  start(mode, extras = {}) {
    const shared = MODES.find((each) => each.mode === mode).shared;
    const game = { id: crypto.randomUUID(), mode, rules: "standard", deal: DEAL, round: null };
    const state = { status: "playing", moves: "", version: 0, result: null };
    this.games.push({ ...game, ...state, date: shared ? "2027-01-05" : null, ...extras });
    return structuredClone(this.games.at(-1));
  }

  /** What another device does to a game. */
  play(id, moves, { finish = false } = {}) {
    const game = this.games.find((each) => each.id === id);
    if (game.moves !== moves) game.version += 1;
    game.moves = moves;
    if (finish) {
      game.status = "finished";
      game.result = { strokes: replay(DEAL, accepts, moves).strokes };
    }
    return structuredClone(game);
  }

  get scores() {
    return this.games.filter(({ result }) => result).map(({ moves }) => moves);
  }

  answer(method, path, body) {
    const [, resource, id, action] = path.split("/");
    if (resource === "modes") return [200, { modes: MODES, rules: { standard: { accepts } } }];
    if (resource === "daily") {
      if (this.closed) return [409, { code: "closed" }];
      return [200, this.games.find(({ status }) => status === "playing") ?? this.start("daily")];
    }
    if (resource === "me") {
      return [200, { results: this.games.filter(({ status }) => status === "playing") }];
    }
    if (!id) return [201, this.start(body.mode, { deal: body.deal })];
    const game = this.games.find((each) => each.id === id);
    if (method === "GET") return [200, game];
    if (game.status === "expired") return [409, { code: "closed" }];
    if (game.status === "finished") {
      const again = action === "score" && game.moves === body.moves;
      return again ? [200, game] : [409, { code: "already_finished" }];
    }
    const stale = action === "moves" && body.version !== game.version && body.moves !== game.moves;
    if (stale) return [409, { code: "conflict" }];
    return [200, this.play(id, body.moves, { finish: action === "score" })];
  }

  async fetch(url, { method, body }) {
    if (this.connection === "down") throw new TypeError("There is no network.");
    const path = url.replace("/api/v1", "");
    this.requests.push(`${method} ${path.split("/").at(-1)}`);
    const [status, answer] = this.answer(method, path, body && JSON.parse(body));
    if (this.connection === "deaf") throw new TypeError("The answer was lost.");
    return Response.json(answer, { status });
  }
}

const stored = new Map();
const window = new EventTarget();
Object.assign(globalThis, {
  document: { cookie: "" },
  addEventListener: window.addEventListener.bind(window),
  dispatchEvent: window.dispatchEvent.bind(window),
  localStorage: {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  },
});

export function newServer() {
  const server = new Server();
  globalThis.fetch = server.fetch.bind(server);
  return server;
}
