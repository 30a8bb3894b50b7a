"""Players in matches on real servers."""

import json

import requests

from golf import engine
from tests.support.waiting import wait_for


class Remote:
    """A player who tries a request again, as a client should, until the server answers it."""

    def __init__(self, url, verify=True, **account):
        self.url, self.session = f"{url}/api/v1", requests.Session()
        self.session.trust_env, self.session.verify = False, verify
        token = self.call("POST", "/accounts", **account)["token"]
        self.session.headers["Authorization"] = f"Bearer {token}"

    def send(self, method, path, stream=False, **body):
        def attempt():
            try:
                url = self.url + path
                answer = self.session.request(method, url, json=body, stream=stream, timeout=90)
            except requests.ConnectionError:
                return None
            return answer.status_code != 503 and [answer]

        (answer,) = wait_for(attempt, f"an answer to {method} {path}")
        assert answer.ok, answer.text
        return answer

    def call(self, method, path, **body):
        return self.send(method, path, **body).json()

    def watch(self, match):
        self.path = f"/matches/{match['id']}"
        self.stream = self.send("GET", f"{self.path}/events", stream=True)
        self.lines = self.stream.iter_lines(None)
        self.until(lambda match: True)

    def until(self, condition):
        """Read the stream, and never poll, until a snapshot meets the condition."""
        heartbeats = 0
        for line in self.lines:
            heartbeats += line.startswith(b":")
            assert heartbeats < 6, "Nothing more was pushed."
            if line.startswith(b"data: "):
                self.match = json.loads(line[6:])
                if condition(self.match):
                    return self.match
        raise AssertionError("The stream ended.")

    def leftmost_line(self):
        game = self.match["game"]
        rules, shown = engine.RULE_SETS[game["rules"]], game["position"]
        position, line = engine.Position(rules, shown["columns"], shown["waste"], ()), game["moves"]
        while legal := position.legal_moves:
            position, line = position.play(legal[0]), line + legal[0]
        return line

    def ready(self, line=None):
        line = self.leftmost_line() if line is None else line
        self.call("POST", f"/games/{self.match['game']['id']}/ready", moves=line)
        return line


def begin(host, rival, **settings):
    """The host watches the lobby fill, and the rival watches the match start."""
    match = host.call("POST", "/matches", seconds=120, **settings)
    host.watch(match)
    rival.watch(rival.call("POST", "/matches/join", invite_code=match["invite_code"]))
    host.until(lambda seen: len(seen["players"]) > len(match["players"]))
    host.call("POST", f"{host.path}/start")
    for player in (host, rival):
        player.until(lambda seen: seen["status"] == "playing")


def see_turn(players, lines):
    """Each player's stream must bring the next card, once, on the line that they sent."""
    turned = max(line.count("D") for line in lines) + 1
    for player, line in zip(players, lines, strict=True):
        if player.match["turned"] < turned:
            player.until(lambda seen: seen["turned"] >= turned)
        assert (player.match["turned"], player.match["game"]["moves"]) == (turned, line + "D")
    assert len({player.match["game"]["position"]["waste"] for player in players}) == 1


def play_turn(*players):
    see_turn(players, [player.ready() for player in players])
