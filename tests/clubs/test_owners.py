"""A club always has an owner who can act."""

from datetime import timedelta

import pytest

from profiles import banning
from profiles.tasks import clean_up
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, ok, problem


@pytest.fixture
def guest(db, clock):
    return Api(PlayerFactory(as_guest=True))


@pytest.fixture
def guests_club(guest, rival):
    code = ok(guest.post("/clubs", name="Office"))["invite_code"]
    return ok(rival.post("/clubs/join", invite_code=code))


def assert_owns(owner, club):
    [listed] = ok(owner.get("/clubs"))["results"]
    assert listed == ok(owner.patch(f"/clubs/{club['id']}", name=club["name"]))
    assert listed["owner"]["id"] == str(owner.player.pk)


@pytest.mark.parametrize("already_a_member", [False, True])
def test_a_guest_who_signs_in_brings_their_club_along(api, guest, guests_club, already_a_member):
    if already_a_member:
        ok(api.post("/clubs/join", invite_code=guests_club["invite_code"]))
    credentials = {"username": api.player.username, "guest_token": guest.token}
    assert Api().post("/tokens", **credentials, password="wrong").status_code == 401
    assert_owns(guest, guests_club)
    for _ in range(2):
        ok(Api().post("/tokens", **credentials, password=PASSWORD))
    assert_owns(api, guests_club)
    assert len(ok(api.get(f"/clubs/{guests_club['id']}"))["members"]) == 2


def test_a_full_accounts_token_gives_away_no_club(api, rival, club):
    credentials = {"username": rival.player.username, "password": PASSWORD}
    ok(Api().post("/tokens", **credentials, guest_token=api.token))
    assert_owns(api, club)


def test_a_guest_who_signs_out_passes_the_club_on(guest, rival, guests_club):
    guest.delete("/tokens/current")
    assert_owns(rival, guests_club)


def test_a_banned_owner_is_passed_over_until_the_ban_is_lifted(api, rival, club):
    banning.set_banned(api.player, True)
    assert_owns(rival, club)
    banning.set_banned(api.player, False)
    assert_owns(api, club)


def test_a_guest_who_stays_away_is_passed_over_until_they_return(guest, rival, guests_club, clock):
    for _ in range(3):
        clock.shift(timedelta(days=40))
        assert problem(rival.delete(f"/clubs/{guests_club['id']}")) == (403, "forbidden")
        ok(guest.get("/me"))
    clock.shift(timedelta(days=61))
    assert_owns(rival, guests_club)
    assert_owns(guest, guests_club)


def test_the_clean_up_spares_a_guest_who_never_plays_while_they_run_a_club(
    guest, rival, guests_club, clock
):
    clock.shift(timedelta(days=31))
    clean_up()
    assert_owns(guest, guests_club)
    clock.shift(timedelta(days=61))
    clean_up()
    assert_owns(rival, guests_club)
    assert problem(guest.get("/me")) == (401, "unauthenticated")
