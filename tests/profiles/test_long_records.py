"""Records that are long or corrupt, and guests by the hundred."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from golf.models import Game, Review, Round
from leaderboards import moderation
from profiles import banning, deletion
from profiles.export import writing
from tests.factories import GameFactory, PlayerFactory
from tests.support.api import Api, at_once, ok
from tests.support.deals import CLEAR, DEAL, LINES, WORST
from tests.support.seasons import go_to, shoot

CORRUPTIONS = [{"deal": "AS"}, {"moves": "1111"}, {"rules": "house"}, {"mode": "polo"}]


def test_a_long_export_is_streamed_and_says_the_same(api, hole, monkeypatch):
    GameFactory.create_batch(7, player=api.player)
    api.play(CLEAR)
    whole = ok(api.get("/me/export"))
    monkeypatch.setattr(writing, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr(writing, "PART_BYTES", 1000)
    parts = list(api.get("/me/export").streaming_content)
    assert (json.loads(b"".join(parts)), len(whole["games"])) == (whole, 8)
    assert max(map(len, parts)) < 2500


def test_a_batch_of_the_export_is_found_by_its_keys_and_not_by_its_player(api, hole):
    game = api.play(CLEAR)["id"]
    api.start("/rounds", mode="round_standard", shuffle="plain")
    Review.objects.create(game_id=game, best_strokes=0, attainable=[])
    conditions = []

    def note(execute, sql, *rest):
        conditions.append(sql.rpartition(" WHERE ")[2])
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        ok(api.get("/me/export"))
    for key in ('game"."id"', 'round"."id"', 'entry"."id"', 'review"."game_id"'):
        batches = [condition for condition in conditions if f"{key} IN (" in condition]
        assert batches
        assert not any("player_id" in batch for batch in batches)


def test_a_ban_and_a_deletion_take_no_more_queries_for_a_longer_record(db, clock):
    short, long = Api(PlayerFactory()), Api(PlayerFactory())
    for day in range(1, 10):
        go_to(clock, day)
        shoot(long, 3)
    shoot(short, 3)
    games = Game.objects.bulk_create(GameFactory.build_batch(600, player=long.player))
    Review.objects.bulk_create(Review(game=game, best_strokes=0, attainable=[]) for game in games)

    def queries(api):
        with CaptureQueriesContext(connection) as ban:
            banning.set_banned(api.player, True)
        banning.set_banned(api.player, False)
        with CaptureQueriesContext(connection) as deleting:
            deletion.delete_account(api.player)
        return len(ban), len(deleting)

    assert queries(long) == queries(short)


@pytest.mark.parametrize("corruption", CORRUPTIONS, ids=str)
def test_a_corrupt_game_that_no_audit_has_seen_stops_nothing_else(api, hole, corruption):
    sound, corrupt = api.play(LINES[WORST])["id"], api.play(CLEAR)["id"]
    round_ = api.start("/rounds", mode="round_standard", shuffle="plain")["id"]
    its_hole = api.start(f"/rounds/{round_}/games")["id"]
    Game.objects.filter(pk=corrupt).update(**corruption)
    Game.objects.filter(pk=its_hole).update(deal="AS")

    for change in (True, False):
        banning.set_banned(api.player, change)
    for change in (True, False):
        moderation.set_voided(Game.objects.get(pk=sound), change)
    assert [game["id"] for game in ok(api.get("/me/games"))["results"]] == [sound]
    assert ok(api.get("/me/rounds"))["results"] == []
    ok(api.get("/me/stats")), ok(api.get("/me/days")), ok(api.get(f"/players/{api.player.pk}"))
    export = ok(api.get("/me/export"))
    sections = ("games", "rounds", "damaged_games", "damaged_rounds")
    assert [[row["id"] for row in export[name]] for name in sections] == [
        [sound],
        [],
        [corrupt, its_hole],
        [round_],
    ]
    assert api.delete("/me").status_code == 204
    assert not Round.objects.exists()


def test_a_game_stays_expired_in_the_list_when_the_clock_steps_back(api, hole, clock):
    game = api.start()
    clock.move_to(hole.final_at)
    assert ok(api.get(f"/games/{game['id']}"))["status"] == "expired"
    clock.shift(-40)
    assert len(ok(api.get("/me/games", status="expired"))["results"]) == 1
    assert ok(api.get("/me/games", status="playing"))["results"] == []


def test_a_damaged_medal_is_exported_without_its_deal_until_it_is_final(api, medal, clock):
    api.start("/medal/today/games")
    Game.objects.update(moves="1111", damaged=True)
    [game] = ok(api.get("/me/export"))["damaged_games"]
    assert (game["moves"], game["deal"]) == ("1111", None)
    clock.move_to(medal.final_at)
    assert ok(api.get("/me/export"))["damaged_games"][0]["deal"] == DEAL.code


def test_idle_guests_are_removed_while_others_write(transactional_db, clock, monkeypatch):
    monkeypatch.setattr(deletion, "GUESTS_AT_ONCE", 2)
    first = PlayerFactory(as_guest=True)
    PlayerFactory.create_batch(4, as_guest=True, joined_at=first.joined_at)
    clock.shift(timedelta(days=31))
    remove = deletion._remove_if_idle

    def remove_after_another_connection_writes(guest):
        at_once(PlayerFactory)
        return remove(guest)

    monkeypatch.setattr(deletion, "_remove_if_idle", remove_after_another_connection_writes)
    assert deletion.remove_idle_guests() == 5
    assert not Player.objects.filter(guest=True).exists()
