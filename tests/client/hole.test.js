import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { CLEAR, newServer, ONE_LEFT, THREE_LEFT } from "./world.js";

// These use the browser's globals as they load, so they come after world.js has made them.
const { loadModes } = await import("../../web/static/web/js/modes.js");
const { setSession } = await import("../../web/static/web/js/session.js");
const { Hole } = await import("../../web/static/web/js/table/hole.js");

let server;
let timers;

beforeEach(async () => {
  server = newServer();
  timers = mock.method(globalThis, "setTimeout", () => 0).mock;
  setSession({ token: "ana's", player: { id: "ana" } });
  await loadModes();
  server.requests.length = 0;
});

afterEach(() => mock.restoreAll());

const sitDown = (mode = "daily", extras = {}) => new Hole(server.start(mode, extras));
const linesOnServer = () => server.games.map(({ moves }) => moves);

async function play(hole, moves, connection = "up") {
  server.connection = connection;
  hole.setMoves(moves);
  await hole.send();
}

async function reconnect(hole) {
  server.connection = "up";
  await hole.send();
}

test("quick moves are saved together, in one request", async () => {
  const hole = sitDown();
  hole.setMoves("1");
  await play(hole, "11");
  assert.deepEqual(server.requests, ["PUT moves"]);
  assert.equal(server.games[0].moves, "11");
  assert.equal(hole.unsent, false);
});

test("the first unsaved move sets the time of the save, and later ones do not put it off", async () => {
  timers.mockImplementation(() => 1);
  const hole = sitDown();
  for (const moves of ["1", "11", "11D"]) hole.setMoves(moves);
  const waits = timers.calls.map((call) => call.arguments).filter(([, wait]) => wait === 15000);
  assert.deepEqual([waits.length, server.requests], [1, []]);
  await waits[0][0]();
  assert.deepEqual(linesOnServer(), ["11D"]);
});

test("taking back a turn, but not a play, is remembered as knowing the stock", () => {
  const hole = sitDown();
  for (const moves of ["1", "", "D"]) hole.setMoves(moves);
  assert.equal(hole.knowsStock, false);
  hole.setMoves("");
  assert.equal(new Hole(hole.game).knowsStock, true);
});

test("a finished line is handed in once, however often it is sent", async () => {
  const hole = sitDown();
  hole.setMoves(CLEAR);
  await Promise.all([hole.send(), hole.send()]);
  assert.deepEqual(server.requests, ["POST score"]);
  assert.equal(hole.status, "finished");
});

test("a round's hole is handed in only once the player signs", async () => {
  const hole = sitDown("easy", { round: "a round" });
  await play(hole, CLEAR);
  assert.deepEqual(server.scores, []);
  hole.sign();
  await hole.send();
  assert.deepEqual(server.scores, [CLEAR]);
});

test("a score made offline outlasts a reload", async () => {
  const hole = sitDown();
  await play(hole, CLEAR, "down");
  await reconnect(new Hole(hole.game));
  assert.deepEqual(server.scores, [CLEAR]);
});

test("retries wait twice as long each time, up to half a minute", async () => {
  const hole = sitDown();
  await play(hole, CLEAR, "down");
  for (let i = 0; i < 6; i++) await hole.send();
  const seconds = timers.calls.map((call) => call.arguments[1] / 1000);
  assert.deepEqual(seconds, [1, 2, 4, 8, 16, 30, 30]);
});

test("an undo past a save whose answer was lost is not taken for another device's", async () => {
  const hole = sitDown();
  await play(hole, "11", "deaf");
  await play(hole, "D");
  assert.equal(server.games[0].moves, "D");
  assert.equal(hole.moves, "D");
});

test("the line that reached the server first stands", async () => {
  const hole = sitDown();
  const replaced = mock.fn();
  hole.addEventListener("replaced", replaced);
  server.play(hole.game.id, "11");
  await play(hole, "D");
  assert.equal(hole.moves, "11");
  assert.equal(replaced.mock.callCount(), 1);
});

test("a line that only adds to another device's is kept", async () => {
  const hole = sitDown();
  server.play(hole.game.id, "1");
  await play(hole, "11D");
  assert.equal(server.games[0].moves, "11D");
});

test("nothing is sent once someone else has signed in", async () => {
  const hole = sitDown();
  await play(hole, CLEAR, "down");
  setSession({ token: "bo's", player: { id: "bo" } });
  await reconnect(hole);
  assert.deepEqual(server.requests, []);
});

for (const mode of ["daily", "practice"]) {
  test(`a better ${mode} line than another device finished with is another attempt`, async () => {
    const hole = sitDown(mode);
    await play(hole, CLEAR, "down");
    server.play(hole.game.id, THREE_LEFT, { finish: true });
    await reconnect(hole);
    assert.deepEqual(server.scores, [THREE_LEFT, CLEAR]);
    assert.equal(hole.moves, CLEAR);
    assert.equal(hole.uncounted, null);
  });

  test(`going back from a finished ${mode} line begins a new attempt`, async () => {
    const hole = sitDown(mode);
    await play(hole, ONE_LEFT);
    await play(hole, "11D");
    assert.equal(server.games[1].moves, "11D");
    await play(hole, CLEAR);
    assert.deepEqual(server.scores, [ONE_LEFT, CLEAR]);
  });

  test(`a new ${mode} attempt whose answer is lost starts once, also after a reload`, async () => {
    const hole = sitDown(mode);
    await play(hole, ONE_LEFT);
    await play(hole, "11D", "deaf");
    await reconnect(new Hole(hole.game, hole.id));
    assert.deepEqual(linesOnServer(), [ONE_LEFT, "11D"]);
  });
}

test("a practice attempt that never started takes no other game's place", async () => {
  const hole = sitDown("practice");
  await play(hole, ONE_LEFT);
  await play(hole, "11D", "down");
  server.start("practice", { moves: "D" });
  server.start("practice", { deal: { ...hole.game.deal, waste: "AD" } });
  await reconnect(hole);
  assert.deepEqual(linesOnServer(), [ONE_LEFT, "D", "", "11D"]);
});

for (const connection of ["down", "deaf"]) {
  test(`the best of the endings undone while the server is ${connection} is handed in`, async () => {
    const hole = sitDown();
    for (const moves of [ONE_LEFT, "11D", CLEAR, "", THREE_LEFT, "D"]) {
      await play(hole, moves, connection);
    }
    await reconnect(new Hole(hole.game, hole.id));
    assert.ok(server.scores.includes(CLEAR));
    assert.deepEqual([server.games.at(-1).status, server.games.at(-1).moves], ["playing", "D"]);
  });
}

test("an undo while the score is on its way loses neither", async () => {
  const hole = sitDown();
  hole.setMoves(ONE_LEFT);
  await play(hole, "11D");
  assert.deepEqual(server.scores, [ONE_LEFT]);
  assert.equal(server.games[1].moves, "11D");
});

const CANNOT_COUNT = {
  "the deal allows one attempt": ["easy", /another screen/, THREE_LEFT],
  "the stock is sealed": ["medal", /another screen/, THREE_LEFT],
  "the other device did better": ["daily", /another screen/, CLEAR],
};
for (const [why, [mode, reason, theirs]] of Object.entries(CANNOT_COUNT)) {
  test(`a line is reported as uncounted when ${why}`, async () => {
    const hole = sitDown(mode);
    await play(hole, ONE_LEFT, "down");
    server.play(hole.game.id, theirs, { finish: true });
    await reconnect(hole);
    assert.deepEqual(server.scores, [theirs]);
    assert.equal(hole.moves, theirs);
    assert.equal(hole.uncounted.moves, ONE_LEFT);
    assert.match(hole.uncounted.reason, reason);
  });
}

test("a score that arrives after the hole is final is reported, also after a reload", async () => {
  const hole = sitDown();
  await play(hole, CLEAR, "down");
  server.games[0].status = "expired";
  await reconnect(hole);
  assert.equal(hole.status, "expired");
  assert.match(new Hole(hole.game).uncounted.reason, /closed/);
});

test("a better line that is too late for a new attempt is reported", async () => {
  const hole = sitDown();
  await play(hole, CLEAR, "down");
  server.play(hole.game.id, THREE_LEFT, { finish: true });
  server.closed = true;
  await reconnect(hole);
  assert.equal(hole.unsent, false);
  assert.equal(hole.uncounted.moves, CLEAR);
  assert.match(hole.uncounted.reason, /closed/);
});

test("a score whose answer was lost is not reported as uncounted", async () => {
  const hole = sitDown();
  await play(hole, CLEAR, "deaf");
  hole.merge(structuredClone(server.games[0]));
  assert.equal(hole.status, "finished");
  assert.equal(hole.uncounted, null);
});
