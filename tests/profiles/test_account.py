from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from accounts.models import Player
from golf.models import Game, Review, Round
from profiles import tasks
from tests.factories import PASSWORD, GameFactory, PlayerFactory
from tests.support.api import Api, at_once, ok, problem
from tests.support.deals import CLEAR, LINES, WORST

NEW_PASSWORD = "sand-wedge-and-tea"


def test_a_guest_who_registers_keeps_everything(hole, stranger):
    guest = Api(PlayerFactory(as_guest=True))
    guest.play(CLEAR)
    assert ok(guest.patch("/me", username="ada", password=PASSWORD))["guest"] is False
    laptop = Api(token=ok(stranger.post("/tokens", username="ada", password=PASSWORD))["token"])
    assert ok(laptop.get("/leaderboards/daily"))["me"]["player"]["username"] == "ada"
    assert ok(guest.get("/me/stats"))["streak"]["current"] == 1


def test_a_refused_change_changes_nothing(rival):
    guest = Api(PlayerFactory(as_guest=True))
    before = ok(guest.get("/me"))
    taken = rival.player.username.upper()
    assert problem(guest.patch("/me", username=taken, password=PASSWORD)) == (409, "name_taken")
    assert problem(guest.patch("/me", username="ada", password="short")) == (400, "invalid")
    assert problem(guest.patch("/me", username="ada", email="a@example.com")) == (400, "invalid")
    assert ok(guest.patch("/me")) == ok(guest.get("/me")) == before


def test_renaming_frees_the_old_name(api, stranger):
    ok(api.patch("/me", username="ada"))
    assert ok(api.patch("/me", username="Ada"))["username"] == "Ada"
    ok(stranger.post("/accounts", username=api.player.username), 201)


def test_a_new_password_needs_the_current_one_and_ends_the_other_tokens(api, stranger):
    laptop = Api(api.player)
    assert problem(api.patch("/me", password=NEW_PASSWORD)) == (400, "invalid")
    wrong = api.patch("/me", password=NEW_PASSWORD, current_password="wrong")
    assert problem(wrong) == (401, "unauthenticated")
    ok(laptop.get("/me"))

    ok(api.patch("/me", password=NEW_PASSWORD, current_password=PASSWORD))
    assert problem(laptop.get("/me")) == (401, "unauthenticated")
    ok(api.get("/me"))
    ok(stranger.post("/tokens", username=api.player.username, password=NEW_PASSWORD))


def test_an_email_address_is_guarded_like_the_password(api):
    assert problem(api.patch("/me", email="ada@example.com")) == (400, "invalid")
    for email in ("ada@example.com", ""):
        assert ok(api.patch("/me", email=email, current_password=PASSWORD))["email"] == email


def test_a_token_alone_deletes_a_guest_but_not_a_full_account(api):
    for body in (None, {}, {"password": ""}):
        assert problem(api.request("delete", "/me", body)) == (400, "invalid")
    assert problem(api.request("delete", "/me", {"password": "wrong"})) == (401, "unauthenticated")
    assert Api(PlayerFactory(as_guest=True)).request("delete", "/me").status_code == 204
    assert list(Player.objects.all()) == [api.player]


def test_deleting_an_account_closes_the_boards_up_at_once(api, rival, hole):
    api.play(CLEAR), rival.play(LINES[WORST])
    api.start(f"/rounds/{api.start('/rounds', mode='round_standard', shuffle='plain')['id']}/games")
    assert api.delete("/me").status_code == 204
    board = ok(rival.get("/leaderboards/daily"))
    assert (board["players"], board["me"]["rank"]) == (1, 1)
    assert problem(api.get("/me")) == (401, "unauthenticated")
    assert (Player.objects.count(), Game.objects.count(), Round.objects.count()) == (1, 1, 0)


def test_requests_that_race_a_deletion_are_served_or_refused_cleanly(transactional_db, hole):
    for _ in range(10):
        api = Api(PlayerFactory())
        game, round_ = api.start(), api.start("/rounds", mode="round_standard", shuffle="plain")
        deletion, *others = at_once(
            lambda api=api: api.delete("/me"),
            lambda api=api, game=game: api.submit(game, CLEAR),
            lambda api=api: api.post("/games", mode="easy", shuffle="plain"),
            lambda api=api: api.post("/clubs", name="Club"),
            lambda api=api, round_=round_: api.post(f"/rounds/{round_['id']}/games"),
        )
        assert deletion.status_code == 204
        assert {answer.status_code for answer in others} <= {201, 401, 404}
    assert not Game.objects.exists()
    assert ok(Api().get("/leaderboards/daily"))["players"] == 0


def test_a_review_that_races_a_deletion_leaves_nothing_behind(transactional_db):
    for _ in range(10):
        api = Api(PlayerFactory())
        game = ok(api.submit({"id": GameFactory(player=api.player).pk}, CLEAR))
        deletion, review = at_once(
            lambda api=api: api.delete("/me"),
            lambda game=game: Api().get(f"/games/{game['id']}/review"),
        )
        assert deletion.status_code == 204
        assert review.status_code in (200, 404)
    assert not Review.objects.exists()


def test_a_guest_who_only_visits_is_kept_until_a_month_after_the_last(db, clock):
    guest = Api(PlayerFactory(as_guest=True))
    for _ in range(3):
        clock.shift(timedelta(days=29))
        tasks.clean_up()
        ok(guest.get("/me"))
    clock.shift(timedelta(days=32))
    tasks.clean_up()
    assert not Player.objects.exists()


def test_a_guest_in_a_club_with_others_has_two_months(api, clock):
    guest = Api(PlayerFactory(as_guest=True))
    ok(guest.post("/clubs/join", invite_code=ok(api.post("/clubs", name="Club"))["invite_code"]))
    for days, players in [(59, 2), (2, 1)]:
        clock.shift(timedelta(days=days))
        tasks.clean_up()
        assert Player.objects.count() == players


def test_the_clean_up_removes_expired_sessions_and_old_guests_who_never_played(hole, clock):
    idle, looked, played = (Api(PlayerFactory(as_guest=True)) for _ in range(3))
    looked.start()
    played.save(played.start(), "5")
    idle.post("/clubs", name="Club")
    registered = PlayerFactory()
    SessionStore().create()
    clock.shift(timedelta(days=31))
    recent = PlayerFactory(as_guest=True)
    SessionStore().create()

    tasks.clean_up()
    assert set(Player.objects.all()) == {played.player, registered, recent}
    assert Session.objects.count() == 1
