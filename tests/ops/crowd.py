"""Players who keep submitting scores to real servers, and remember what they were told."""

import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event

import requests

from golf import engine
from tests.support.waiting import wait_for

GAMES_EACH = 3


def call(server, method, path, token=None, **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = path if path.startswith("http") else f"{server.url}/api/v1{path}"
    return requests.request(method, url, json=body or None, headers=headers, timeout=90)


def sign_up(server, **credentials):
    response = call(server, "POST", "/accounts", **credentials)
    assert response.status_code == 201, response.text
    return response.json()["token"]


def any_line(game, chance=random):
    """A finished line, by moves picked at random."""
    deal, rules = engine.Deal.from_json(game["deal"]), engine.RULE_SETS[game["rules"]]
    position, line = engine.replay(deal, rules, ""), ""
    while not position.is_over:
        move = chance.choice(position.legal_moves)
        position, line = position.play(move), line + move
    return line


def play_a_hole(server, token, path="/daily/today/games", **body):
    game = call(server, "POST", path, token, **body).json()
    response = call(server, "POST", f"/games/{game['id']}/score", token, moves=any_line(game))
    assert response.status_code == 201, response.text
    return response.json()


def whole_board(server, mode, period):
    """The board with all its pages' rows. A token keeps every cache out of the answer."""
    token = sign_up(server)
    board = call(server, "GET", f"/leaderboards/{mode}?period={period}&limit=200", token).json()
    while board["next"]:
        page = call(server, "GET", board["next"], token).json()
        board["results"] += page["results"]
        board["next"] = page["next"]
    return board


@dataclass
class Golfer:
    id: str
    token: str
    scored: list[dict] = field(default_factory=list)


class TurnedAway(Exception):
    """The player has been banned or deleted."""


class Crowd:
    """Each thread signs up, plays the daily hole a few times, and signs up again.

    Like a good client, it sends a request again until it gets an answer other than 5xx.
    """

    def __init__(self, *servers, threads=4):
        self.servers, self.threads = servers, threads
        self.golfers: list[Golfer] = []
        self.server_errors: list[requests.Response] = []
        self.unanswered: list[str] = []
        self.refusals: list[int] = []
        self._leaving, self._abandoned = Event(), Event()

    def __enter__(self):
        self._pool = ThreadPoolExecutor(self.threads)
        self._runs = [self._pool.submit(self._play, seed) for seed in range(self.threads)]
        try:
            self.plays_on()
        except BaseException as error:
            self.__exit__(error)
            raise
        return self

    def __exit__(self, failure, *details):
        """Every submission under way is seen through, unless the test has failed already."""
        self._leaving.set()
        try:
            if not failure:
                wait_for(lambda: all(run.done() for run in self._runs), "the players to finish")
                self._raise_failures()
        finally:
            self._abandoned.set()
            self._pool.shutdown()

    @property
    def scores(self):
        return sum(len(golfer.scored) for golfer in self.golfers)

    def plays_on(self, scores=12):
        """Wait until this many more scores have been acknowledged."""
        target = self.scores + scores
        wait_for(lambda: self._raise_failures() or self.scores >= target, "more scores")

    def verify(self, server=None, gone=()):
        """The audit is clean, and the boards hold each player's best score and nothing else."""
        server = server or self.servers[0]
        assert "No differences" in server.manage("audit")
        bests = {}
        for golfer in self.golfers:
            for game in golfer.scored if golfer.id not in gone else []:
                day, score = bests.setdefault(game["date"], {}), game["result"]["score"]
                day[golfer.id] = min(score, day.get(golfer.id, score))
        assert bests
        for date, expected in bests.items():
            board = whole_board(server, "daily", date)
            assert {row["player"]["id"]: row["score"] for row in board["results"]} == expected
            assert board["players"] == len(board["results"]) == len(expected)
            counts = {row["score"]: row["players"] for row in board["distribution"]}
            assert counts == Counter(expected.values())

    def _raise_failures(self):
        for run in self._runs:
            if run.done():
                run.result()

    def _play(self, seed):
        chance = random.Random(seed)
        while not self._leaving.is_set():
            session = self._send("POST", "/accounts")
            golfer = Golfer(session["player"]["id"], session["token"])
            self.golfers.append(golfer)
            try:
                for _ in range(GAMES_EACH):
                    game = self._send("POST", "/daily/today/games", golfer.token)
                    path, line = f"/games/{game['id']}/score", any_line(game, chance)
                    golfer.scored.append(self._send("POST", path, golfer.token, moves=line))
                self._send("GET", "/leaderboards/daily?around=me", golfer.token)
            except TurnedAway:
                continue

    def _send(self, method, path, token=None, **body):
        pause = 0.02
        while not self._abandoned.wait(pause):
            pause = 0.1
            try:
                response = call(random.choice(self.servers), method, path, token, **body)
            except requests.RequestException:
                self.unanswered.append(path)
                continue
            if response.status_code >= 500:
                self.server_errors.append(response)
            elif response.status_code in (401, 403, 404):
                self.refusals.append(response.status_code)
                raise TurnedAway
            else:
                assert response.ok, response.text
                return response.json()
        raise RuntimeError("The test is over.")
