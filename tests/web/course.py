"""A running server whose shared holes the tests know, and players who use its API directly."""

import random
import secrets
from contextlib import contextmanager
from itertools import combinations

import requests

from golf import engine
from tests.support.deals import DEAL, line_for
from tests.support.server import Server

PASSWORD = "a long walk spoiled"

MEDAL_DEAL, MEDAL_SOLUTION = engine.winnable_deal(engine.STANDARD, random.Random(1))
PAST_DEAL, PAST_SOLUTION = engine.winnable_deal(engine.STANDARD, random.Random(2))

# Today's holes close in six hours whatever the time is, so that no run meets midnight.
SEED = f"""
from datetime import timedelta
from django.utils import timezone
from daily.models import Hole
from golf import engine

now, day, hour = timezone.now(), timedelta(days=1), timedelta(hours=1)
for mode, ago, code in [
    ("daily", 0, {DEAL.code!r}), ("medal", 0, {MEDAL_DEAL.code!r}), ("daily", 1, {PAST_DEAL.code!r})
]:
    deal = engine.Deal.from_code(code)
    solution = engine.solve(deal, engine.STANDARD)
    closes = now + 6 * hour - ago * day
    Hole.objects.create(
        mode=mode, date=now.date() - ago * day, number=12 - ago, deal=deal,
        opens_at=closes - day, closes_at=closes, final_at=closes + hour,
        best_score=solution.best_score, solution=solution.moves, difficulty="medium",
    )
# So that tests know the cards, every Medal game gets the same order.
code = {MEDAL_DEAL.code!r}
PooledOrder.objects.bulk_create([PooledOrder(example=code, deal=code) for _ in range(500)])
"""


@contextmanager
def open_course(folder, **environment):
    server = Server(folder, **environment)
    server.manage("migrate")
    server.shell(SEED)
    with server:
        yield server


def unique_name(stem="ada"):
    return f"{stem}_{secrets.token_hex(4)}"


PLACES_OF_THE_MS = combinations(range(24), 3)


def widest_name():
    """A new name of the greatest length in the widest letters, so always as wide as the last."""
    places = next(PLACES_OF_THE_MS)
    return "".join("M" if place in places else "W" for place in range(24))


class Member:
    """A player as the API sees them: a new guest, a new full account, or a browser's session."""

    def __init__(self, server, name=None, session=None):
        self.url, self.token = f"{server.url}/api/v1", None
        credentials = {"username": name, "password": PASSWORD} if name else {}
        self.session = session or self.post("/accounts", **credentials)
        self.token, self.name = self.session["token"], self.session["player"]["username"]

    def request(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = requests.request(
            method, self.url + path, json=body or None, headers=headers, timeout=60
        )
        assert response.ok, response.text
        return response.json() if response.content else None

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **body):
        return self.request("POST", path, **body)

    def latest(self, mode="daily"):
        return self.get(f"/me/games?mode={mode}&limit=1")["results"][0]

    def finish(self, moves, path="/daily/today/games", **choices):
        return self.post(f"/games/{self.post(path, **choices)['id']}/score", moves=moves)

    def begin_round(self, mode, holes_played):
        begun = self.post("/rounds", mode=mode, shuffle="plain")
        for _ in range(holes_played):
            game = self.post(f"/rounds/{begun['id']}/games")
            self.post(f"/games/{game['id']}/score", moves=line_for(game))
