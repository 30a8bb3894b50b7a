import random

import pytest

from golf.engine import Deal
from tests.matches.players import Golfer
from tests.support.api import ok
from tests.support.deals import DEAL


@pytest.fixture
def deals(monkeypatch):
    """The deals that matches will get: deal 2, or what a test puts here, then seeded shuffles."""
    waiting, rng, shuffled = [DEAL], random.Random(14), Deal.shuffled
    monkeypatch.setattr(
        Deal, "shuffled", lambda _=None: waiting.pop(0) if waiting else shuffled(rng)
    )
    return waiting


@pytest.fixture
def course(db, clock, deals):
    """The clock stands still, so that a busy machine cannot run a shot clock down."""
    clock.move_to("2027-01-05T12:00:00Z", tick=False)
    return clock


@pytest.fixture
def ana(course):
    return Golfer("Ana")


@pytest.fixture
def ben(course):
    return Golfer("Ben")


@pytest.fixture
def cat(course):
    return Golfer("Cat")


@pytest.fixture
def club(ana, ben):
    club = ana.start("/clubs", name="Links")
    ok(ben.post("/clubs/join", invite_code=club["invite_code"]))
    return club
