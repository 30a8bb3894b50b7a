"""Matches in a player's record, export and deletion, and under a ban."""

from functools import partial

import pytest
from django.db.models import Value

from golf.models import Game
from matches import moderation
from matches.models import Match
from profiles.banning import set_banned
from tests.factories import PASSWORD
from tests.matches.players import Golfer, beat, begin, column, play_hole, ratings
from tests.support.api import at_once, ok
from tests.support.deals import CLEAR, DEAL, LINES, WORST


def delete(golfer):
    assert golfer.delete("/me").status_code == 204


def test_the_player_page_has_the_rating_and_its_history(ana, ben, cat, stranger):
    assert ok(stranger.get(f"/players/{ben.player.pk}"))["rating"] is None
    won, lost = ana.seat(beat(ana, ben)), ana.seat(beat(cat, ana))
    rating = ok(stranger.get(f"/players/{ana.player.pk}"))["rating"]
    history = [seat["rating"] + seat["rating_change"] for seat in (won, lost)]
    assert [point["rating"] for point in rating["history"]] == history
    expected = {"value": history[-1], "provisional": True, "played": 2, "rank": 2}
    assert rating.items() >= expected.items()
    assert ok(ana.get("/me/stats"))["rating"] == rating


def test_the_export_has_every_game_and_masks_the_live_one(ana, ben, course):
    begin(ana, ben, holes=3)
    course.move_to(play_hole({ana: CLEAR, ben: LINES[WORST]})["next_hole_at"])
    live = ana.look()
    (match,) = ok(ana.get("/me/export"))["matches"]
    first, second = match.pop("games")
    assert (first["moves"], first["deal"]["stock"]) == (CLEAR, list(DEAL.stock))
    assert (match, second) == (live, live["game"])
    assert second["deal"]["stock"] == [None] * 16


@pytest.mark.parametrize(
    ("hole", "damage"),
    [
        (1, {"deal": Value("torn")}),
        (2, {"deal": Value("torn")}),
        (1, {"rules": "lost"}),
        (2, {"moves": "1" * 9}),
    ],
)
def test_a_damaged_game_is_left_out_of_its_match_and_breaks_nothing(ana, ben, course, damage, hole):
    begin(ana, ben, holes=3)
    course.move_to(play_hole({ana: CLEAR, ben: CLEAR})["next_hole_at"])
    ben.leave()
    Game.objects.filter(player=ana.player, number=hole).update(**damage)
    (match,) = ok(ana.get("/me/export"))["matches"]
    assert [game["hole"] for game in match["games"]] == [3 - hole]
    assert ana.seat()["scores"] == [0]
    assert ok(ana.get("/me/matches"))["results"] == [ana.look()]


def test_deleting_an_account_leaves_the_rivals_their_results(ana, ben):
    begin(ana, ben)
    play_hole({ana: CLEAR, ben: LINES[WORST]})
    delete(ana)
    gone, stayed = ben.look()["players"]
    assert (gone["player"], gone["bot"], gone["games"], gone["place"]) == (None, None, [], 1)
    assert (stayed["place"], ok(ben.get(f"/games/{stayed['games'][0]}"))["moves"]) == (
        2,
        LINES[WORST],
    )
    assert Game.objects.get().player == ben.player


def test_deleting_an_account_concedes_and_the_others_play_on(ana, ben, cat):
    lobby = ana.create()
    ben.join(lobby)
    begin(ana, ben, cat)
    ben.follow(CLEAR), cat.follow(CLEAR)
    delete(ana)
    assert ben.look()["turned"] == 1
    assert column(play_hole({ben: CLEAR, cat: CLEAR}), "place") == [3, 1, 1]
    assert ok(ben.get(f"/matches/{lobby['id']}"))["host"] == str(ben.player.pk)


def test_a_rating_won_from_a_deleted_account_stands_and_can_be_worked_out_again(ana, ben, cat):
    first = beat(cat, ben)
    ana.quick(), ben.quick()
    delete(ben)
    before = ratings()
    assert before["Ana"] > 1500
    assert "Ben" not in before
    moderation.set_voided(first["id"], True), moderation.set_voided(ana.match_id, True)
    assert ratings() == {}
    moderation.set_voided(first["id"], False), moderation.set_voided(ana.match_id, False)
    assert ratings() == before


def test_a_ban_concedes_and_takes_the_player_off_the_board(ana, ben):
    ana.quick(), ben.quick()
    set_banned(ana.player, True)
    assert (ben.seat()["place"], list(ratings())) == (1, ["Ben"])
    set_banned(ana.player, False)
    assert list(ratings()) == ["Ben", "Ana"]


def test_a_guest_who_signs_in_keeps_their_seat_in_a_lobby(ana, ben):
    guest = Golfer("Guest", as_guest=True)
    guest.join(ana.create())
    ok(guest.post("/tokens", username="Ben", password=PASSWORD, guest_token=guest.token))
    assert [player["username"] for player in column(ana.look(), "player")] == ["Ana", "Ben"]


def test_rivals_can_delete_their_accounts_at_once_in_mid_match(transactional_db, course):
    golfers = [Golfer(f"golfer_{number}") for number in range(6)]
    for golfer in golfers:
        golfer.quick()
    begin(*golfers)
    answers = at_once(*(partial(golfer.delete, "/me") for golfer in golfers))
    assert [answer.status_code for answer in answers] == [204] * 6
    assert {match.status for match in Match.objects.all()} == {"finished"}
