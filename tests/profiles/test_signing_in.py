"""What a guest brings to the account that they sign in to."""

from functools import partial

import pytest
from django.core.management import call_command

from golf.models import Game
from leaderboards import moderation
from tests.factories import PASSWORD, GameFactory, PlayerFactory
from tests.matches.players import Golfer, begin, column
from tests.support.api import Api, at_once, ok
from tests.support.deals import CLEAR, LINES, WORST, line_for, played_out
from tests.support.seasons import club_of, go_to, shoot


@pytest.fixture
def guest(db):
    return Golfer("Guest", as_guest=True)


@pytest.fixture
def ben(db):
    return Golfer("Ben")


def sign_in(guest, account):
    credentials = {"username": account.player.username, "password": PASSWORD}
    return ok(Api().post("/tokens", guest_token=guest.token, **credentials), 201)


def board(api, mode, **query):
    rows = ok(api.get(f"/leaderboards/{mode}", **query))["results"]
    return [(row["player"]["username"], row["score"], row["rank"]) for row in rows]


def games(api, **query):
    return ok(api.get("/me/games", **query))["results"]


def test_the_games_move_and_the_boards_follow(guest, ben, clock):
    ana = Golfer("Ana")
    go_to(clock, 5)
    shoot(guest, 3)
    go_to(clock, 6)
    shoot(guest, 0), shoot(ana, 3), shoot(ben, WORST)
    round_ = guest.start("/rounds", mode="round_standard", shuffle="plain")
    hole = guest.start(f"/rounds/{round_['id']}/games")
    for _ in range(2):  # The first answer may be lost.
        sign_in(guest, ben)

    assert board(ben, "daily") == [("Ben", 0, 1), ("Ana", 3, 2)]
    assert board(ben, "daily", period="2027-W01") == [("Ben", 27, 1), ("Ana", 12, 2)]
    assert ok(ben.get("/me/stats"))["streak"]["current"] == 2
    assert (len(games(ben)), games(guest)) == (4, [])
    ok(ben.submit(hole, line_for(hole)), 201)
    assert ben.start(f"/rounds/{round_['id']}/games")["hole"] == 2
    call_command("audit")


def test_a_game_in_hand_is_played_on(guest, ben, hole):
    game = ok(guest.save(guest.start(), CLEAR[:5]))
    sign_in(guest, ben)
    assert (ben.start()["id"], ben.start()["moves"]) == (game["id"], CLEAR[:5])
    ok(ben.submit(game, CLEAR), 201)
    assert board(ben, "daily") == [("Ben", 0, 1)]


def test_of_two_games_in_hand_the_accounts_is_ranked_and_neither_is_lost(guest, ben, hole):
    guests, own = guest.start(), ben.start()
    sign_in(guest, ben)
    assert ben.start()["id"] == own["id"]
    call_command("audit")
    assert ok(ben.submit(guests, CLEAR), 201)["unranked"]
    assert board(ben, "daily") == []


@pytest.mark.parametrize("account_first", [False, True])
def test_a_medal_comes_as_history_and_is_not_the_accounts_attempt(ben, medal, account_first):
    if account_first:
        shoot(ben, WORST, "medal")
    for _ in range(2):
        guest = Api(PlayerFactory(as_guest=True))
        game = GameFactory(
            player=guest.player, mode="medal", hole=medal, date=medal.date, moves=CLEAR
        )
        ok(guest.submit({"id": game.pk}, CLEAR), 201)
        sign_in(guest, ben)
    assert ok(ben.get("/me/stats"))["streak"]["current"] == 1
    if not account_first:
        assert board(ben, "medal") == []
        shoot(ben, WORST, "medal")
    assert board(ben, "medal") == [("Ben", WORST, 1)]
    assert ok(ben.get("/me/stats"))["modes"]["medal"]["best"] == WORST
    assert [len(games(ben, unranked=flag)) for flag in ("true", "false")] == [2, 1]
    call_command("audit")


def test_a_voided_score_stays_voided_and_a_banned_guest_brings_nothing(guest, ben, hole):
    moderation.set_voided(Game.objects.get(pk=guest.play(CLEAR)["id"]), True)
    banned = Api(PlayerFactory(as_guest=True, banned=True))
    GameFactory(player=banned.player)
    sign_in(guest, ben), sign_in(banned, ben)
    assert (len(games(ben)), board(ben, "daily")) == (1, [])


def test_a_clubs_title_goes_with_the_guest(guest, ben, api, clock):
    go_to(clock, 10)
    guest.player.joined_at = api.player.joined_at.replace(year=2026)
    guest.player.save()
    club = club_of(api, guest)
    shoot(api, 3), shoot(guest, 0)
    go_to(clock, 11)
    sign_in(guest, ben)
    [honour] = ok(ben.get(f"/clubs/{club.pk}/honours"))["results"]
    assert [winner["username"] for winner in honour["winners"]] == ["Ben"]


def test_a_guest_who_signs_in_in_mid_hole_keeps_the_seat(guest, ben, clock):
    ana = Golfer("Ana")
    ben.match_id = begin(guest, ana, holes=1)["id"]
    guest.ready(), ana.ready()
    sign_in(guest, ben)
    while (match := ben.look())["status"] == "playing":
        for golfer in (ben, ana):
            game = golfer.look()["game"]
            deal = Game.objects.get(pk=game["id"]).deal
            golfer.follow(played_out(deal))
    assert [player["username"] for player in column(match, "player")] == ["Ben", "Ana"]
    assert (match["host"], column(match, "place")) == (str(ben.player.pk), [1, 1])
    assert [game["unranked"] for game in games(ben)] == [True]
    call_command("audit")


def test_a_finished_match_moves_too(guest, ben, clock):
    ana = Golfer("Ana")
    match = begin(guest, ana)
    ana.leave()
    sign_in(guest, ben)
    [listed] = ok(ben.get("/me/matches"))["results"]
    assert (listed["id"], ben.seat(listed)["place"]) == (match["id"], 1)


def test_a_guest_who_sits_beside_their_own_account_concedes(guest, ben, clock):
    begin(guest, ben)
    sign_in(guest, ben)
    assert (ben.seat()["place"], len(games(ben)), len(games(guest))) == (1, 1, 1)
    call_command("audit")


def test_reminders_outlast_the_guests_token(guest, ben, settings):
    guest.player.reminders.create(
        token=guest.player.tokens.get(), hour=7, due_at=guest.player.joined_at
    )
    signed_in = Api(token=sign_in(guest, ben)["token"])
    guest.delete("/tokens/current")
    assert [each["hour"] for each in ok(signed_in.get("/me/reminders"))["results"]] == [7]


@pytest.mark.postgres
@pytest.mark.parametrize("rival_act", ["deletion", "club's end", "void"])
def test_signing_in_does_not_deadlock(transactional_db, hole, rival_act):
    for _ in range(4):
        fellow, account, guest = (Api(PlayerFactory(as_guest=each)) for each in (0, 0, 1))
        club = club_of(fellow, guest)
        match = ok(fellow.post("/matches", club=str(club.pk)))
        ok(guest.post("/matches/join", invite_code=match["invite_code"]))
        fellow.play(LINES[3]), guest.play(CLEAR)
        game = Game.objects.get(pk=account.play(LINES[3])["id"])
        act = {
            "deletion": partial(fellow.delete, "/me"),
            "club's end": partial(fellow.delete, f"/clubs/{club.pk}"),
            "void": partial(moderation.set_voided, game, True),
        }[rival_act]
        _, answer = at_once(partial(sign_in, guest, account), act)
        assert answer is None or answer.status_code == 204
    call_command("audit")
