"""A save takes no lock, so each test changes the game between its reading and its writing."""

import pytest

from golf import sql
from golf.models import Game
from tests.factories import PlayerFactory
from tests.support.api import ok
from tests.support.deals import CLEAR

pytestmark = pytest.mark.django_db


@pytest.fixture
def meanwhile(monkeypatch):
    def arrange(change):
        save = sql.save_line_unless_changed

        def change_then_save(*arguments):
            monkeypatch.setattr(sql, "save_line_unless_changed", save)
            change()
            return save(*arguments)

        monkeypatch.setattr(sql, "save_line_unless_changed", change_then_save)

    return arrange


def test_a_save_with_no_version_follows_the_one_that_overtook_it(api, hole, meanwhile):
    game = api.start()
    meanwhile(lambda: ok(api.save(game, "D")))
    assert ok(api.save(game, "5D"))["version"] == 2
    assert Game.objects.values_list("moves", "version").get() == ("5D", 2)


def test_a_save_on_a_version_that_was_overtaken_is_a_conflict(api, hole, meanwhile):
    game = api.start()
    meanwhile(lambda: ok(api.save(game, "D")))
    assert api.save(game, "5D", version=0).json()["code"] == "conflict"
    assert Game.objects.get().moves == "D"


def test_two_devices_cannot_each_turn_a_medals_card_from_another_line(api, medal, meanwhile):
    game = api.start("/medal/today/games")
    meanwhile(lambda: ok(api.save(game, "D")))
    assert api.save(game, "5D").json()["code"] == "sealed"
    assert Game.objects.get().moves == "D"


def test_a_save_never_changes_a_game_that_has_just_been_scored(api, hole, meanwhile):
    game = api.start()
    meanwhile(lambda: ok(api.submit(game, CLEAR), 201))
    assert api.save(game, "5D").json()["code"] == "already_finished"
    assert Game.objects.get().moves == CLEAR


@pytest.mark.parametrize("change", [lambda: {"damaged": True}, lambda: {"player": PlayerFactory()}])
def test_a_save_never_changes_a_game_that_is_no_longer_the_players(api, hole, meanwhile, change):
    game = api.start()
    meanwhile(lambda: Game.objects.update(**change()))
    assert api.save(game, "5D").status_code == 404
    assert Game.objects.get().moves == ""
