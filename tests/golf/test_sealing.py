"""A secret deal stays secret in every mode and every game, and a published one stays published."""

from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from daily import curating
from golf.calendar import DAY
from golf.holes import Hole
from golf.models import Game, Round
from golf.modes import MODES, SHARED_MODES
from golf.serializers import show_game
from tests.factories import GameFactory, HoleFactory
from tests.support.api import ok, problem
from tests.support.deals import CLEAR, DEAL

pytestmark = pytest.mark.usefixtures("db", "clock")
SEALED = (409, "sealed")


def finished(**fields):
    return GameFactory(moves=CLEAR, score=0, cleared=True, finished_at=timezone.now(), **fields)


def tomorrows_hole():
    return HoleFactory(date=timezone.now().date() + DAY)


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_a_game_that_should_have_a_hole_is_secret_until_one_is_revealed(mode, stranger):
    playing, over = GameFactory(mode=mode.name, moves="D"), finished(mode=mode.name)
    hidden = show_game(playing)["deal"]["stock"].count(None)
    assert hidden == (15 if mode.sealed else 0)
    is_private = mode.sealed or mode.shared
    assert stranger.get(f"/games/{over.pk}").status_code == (404 if is_private else 200)

    hole = Hole.objects.create(mode=mode.name, number=1, deal=DEAL, opens_at=timezone.now())
    Game.objects.update(hole=hole)
    assert problem(stranger.get(f"/games/{over.pk}")) == (404, "not_found")
    Hole.objects.update(revealed_at=timezone.now())
    ok(stranger.get(f"/games/{over.pk}"))
    assert None not in show_game(Game.objects.get(pk=playing.pk))["deal"]["stock"]


@pytest.mark.parametrize("mode", SHARED_MODES)
def test_the_database_holds_a_player_to_one_game_at_a_time_on_a_shared_hole(mode, api):
    hole = {"mode": mode, "player": api.player, "date": timezone.now().date()}
    (finished if MODES[mode].sealed else GameFactory)(**hole)
    with pytest.raises(IntegrityError):
        GameFactory(**hole)


def test_the_catalogue_has_each_modes_flags(stranger):
    modes = ok(stranger.get("/modes"))["modes"]
    assert [mode["mode"] for mode in modes if mode["shared"]] == ["daily", "medal"]
    assert [mode["mode"] for mode in modes if mode["sealed"]] == ["medal", "match"]
    assert [mode["mode"] for mode in modes if not mode["ranked"]] == ["practice", "match"]


@pytest.mark.parametrize("mode", ["practice", "easy", "hard"])
def test_a_deal_that_becomes_a_hole_is_secret_in_the_games_that_hold_it(mode, api, stranger, clock):
    path = f"/games/{finished(mode=mode, player=api.player).pk}"
    ok(stranger.get(f"{path}/review"))
    hole = tomorrows_hole()
    for read in (path, f"{path}/review"):
        assert problem(stranger.get(read)) == (404, "not_found")
    assert problem(api.get(f"{path}/review")) == SEALED
    assert problem(api.post(f"{path}/hint", moves="")) == SEALED

    clock.move_to(hole.final_at)
    assert ok(stranger.get(path))["deal"]["stock"] == list(DEAL.stock)
    ok(api.post(f"{path}/hint", moves=""))


def test_a_round_that_holds_a_secret_deal_is_private(api, stranger):
    ended = {"mode": "round_standard", "player": api.player}
    round_ = Round.objects.create(**ended, shuffle="plain", score=0, finished_at=timezone.now())
    finished(**ended, round=round_, number=1)
    hole = tomorrows_hole()
    assert problem(stranger.get(f"/rounds/{round_.pk}")) == (404, "not_found")
    curating.delete(hole)
    ok(stranger.get(f"/rounds/{round_.pk}"))


@pytest.mark.parametrize("read", ["/{}/2027-01-05", "/leaderboards/{}?period=2027-01-05", "/{}"])
@pytest.mark.parametrize("mode", SHARED_MODES)
def test_a_hole_that_was_read_as_final_stays_final_when_the_clock_steps_back(
    mode, read, api, rival, stranger, clock
):
    hole = HoleFactory(mode=mode)
    game = api.start(f"/{mode}/today/games")
    Game.objects.update(moves=CLEAR[:-1])
    clock.move_to(hole.final_at + timedelta(seconds=10))
    ok(stranger.get(read.format(mode)))

    for seconds in (40, 2 * 60 * 60):
        clock.shift(-seconds)
        assert problem(api.submit(game, CLEAR)) == (409, "closed")
        assert problem(api.save(game, CLEAR)) == (409, "closed")
        assert problem(rival.post(f"/{mode}/2027-01-05/games")) == (409, "closed")
        assert ok(api.get(f"/leaderboards/{mode}", period="2027-01-05"))["final"]
