"""Organisers, handing over, and approval of those who join."""

import pytest

from accounts.tokens import issue_token
from leaderboards.clubs import joining
from profiles import banning
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, ok, problem

FORBIDDEN = (403, "forbidden")


def ask(club, status, **traits):
    newcomer = Api(PlayerFactory(**traits))
    ok(newcomer.post("/clubs/join", invite_code=club["invite_code"]), status)
    return newcomer


def member(club, who):
    return f"/clubs/{club['id']}/members/{who.player.pk}"


def request(club, who):
    return f"/clubs/{club['id']}/requests/{who.player.pk}"


def roles(viewer, club):
    return [each["role"] for each in ok(viewer.get(f"/clubs/{club['id']}"))["members"]]


def waiting(viewer, club):
    rows = ok(viewer.get(f"/clubs/{club['id']}/requests"))["results"]
    return [(row["player"]["username"], row["removed_before"]) for row in rows]


def sign_in(account, guest):
    credentials = {"username": account.player.username, "password": PASSWORD}
    ok(Api().post("/tokens", guest_token=guest.token, **credentials))


def test_an_organiser_removes_ordinary_members_and_nobody_else(api, rival, club):
    third, fourth = ask(club, 200), ask(club, 200)
    assert problem(rival.patch(member(club, rival), role="organiser")) == FORBIDDEN
    assert problem(rival.delete(member(club, fourth))) == FORBIDDEN
    for organiser in (rival, third):
        ok(api.patch(member(club, organiser), role="organiser"))
    for refused in (
        rival.delete(member(club, api)),
        rival.delete(member(club, third)),
        rival.patch(member(club, fourth), role="organiser"),
        rival.delete(f"/clubs/{club['id']}"),
    ):
        assert problem(refused) == FORBIDDEN
    assert rival.delete(member(club, fourth)).status_code == 204
    ok(api.patch(member(club, third), role="member"))
    assert roles(api, club) == ["owner", "organiser", "member"]


def test_an_owner_who_hands_over_stays_as_an_organiser(api, rival, club):
    assert problem(api.patch(member(club, api), role="member")) == (400, "invalid")
    assert ok(api.patch(member(club, rival), role="owner"))["owner"]["id"] == str(rival.player.pk)
    assert roles(api, club) == ["organiser", "owner"]
    assert problem(api.patch(member(club, api), role="owner")) == FORBIDDEN
    banning.set_banned(api.player, True)
    assert problem(rival.patch(member(club, api), role="owner")) == (400, "invalid")


def test_a_club_passes_to_its_first_organiser_who_keeps_it_when_they_appoint_more(api, rival, club):
    third = ask(club, 200)
    ok(api.patch(member(club, third), role="organiser"))
    api.delete(member(club, api))
    ok(third.patch(member(club, rival), role="organiser"))
    assert roles(rival, club) == ["organiser", "owner"]


def test_a_stand_in_may_appoint_and_gives_the_club_back(api, rival, club):
    third = ask(club, 200)
    banning.set_banned(api.player, True)
    ok(rival.patch(member(club, third), role="organiser"))
    assert roles(rival, club) == ["organiser", "owner", "organiser"]
    banning.set_banned(api.player, False)
    assert roles(rival, club) == ["owner", "organiser", "organiser"]


def test_with_approval_a_newcomer_waits_until_admitted_or_refused(api, rival, club):
    assert ok(api.patch(f"/clubs/{club['id']}", approval=True))["name"] == club["name"]
    ana, ben, cleo = (ask(club, 202, username=name) for name in ("Ana", "Ben", "Cleo"))
    again = ok(ana.post("/clubs/join", invite_code=club["invite_code"]), 202)
    assert ok(ana.get("/me/requests"))["results"] == [again]
    assert problem(ana.get(f"/clubs/{club['id']}")) == (404, "not_found")
    assert problem(ana.post(request(club, ana))) == (404, "not_found")
    assert problem(rival.get(f"/clubs/{club['id']}/requests")) == FORBIDDEN
    assert problem(rival.post(request(club, ana))) == FORBIDDEN
    assert waiting(api, club) == [("Cleo", False), ("Ben", False), ("Ana", False)]

    for _ in range(2):
        assert len(ok(api.post(request(club, ana)))["members"]) == 3
    assert api.delete(request(club, ben)).status_code == 204
    assert cleo.delete(f"/clubs/{club['id']}/requests/me").status_code == 204
    assert waiting(api, club) == []
    assert problem(api.post(request(club, ben))) == (404, "not_found")


def test_only_so_many_may_wait(api, club, monkeypatch):
    monkeypatch.setattr(joining, "MAX_REQUESTS", 1)
    ok(api.patch(f"/clubs/{club['id']}", approval=True))
    ask(club, 202)
    refused = Api(PlayerFactory()).post("/clubs/join", invite_code=club["invite_code"])
    assert problem(refused) == (409, "club_full")


def test_the_removed_wait_every_time_until_they_are_admitted(api, rival, club):
    api.delete(member(club, rival))
    for answer in (api.delete, api.post):
        ok(rival.post("/clubs/join", invite_code=club["invite_code"]), 202)
        assert waiting(api, club) == [(rival.player.username, True)]
        answer(request(club, rival))
    rival.delete(member(club, rival))
    ok(rival.post("/clubs/join", invite_code=club["invite_code"]), 200)


@pytest.mark.parametrize("removed", ["account", "guest"])
def test_signing_in_is_no_way_back_for_the_removed(api, rival, club, removed):
    guest = ask(club, 200, as_guest=True)
    if removed == "account":
        api.delete(member(club, rival))
    else:
        api.delete(member(club, guest))
        rival.delete(member(club, rival))
    sign_in(rival, guest)
    ok(rival.post("/clubs/join", invite_code=club["invite_code"]), 202)
    assert roles(api, club) == ["owner"]


def test_an_account_takes_its_guests_role_and_request(api, rival, club):
    organiser = ask(club, 200, as_guest=True)
    ok(api.patch(member(club, organiser), role="organiser"))
    sign_in(rival, organiser)
    assert roles(api, club) == ["owner", "organiser"]
    ok(api.patch(f"/clubs/{club['id']}", approval=True))
    sign_in(Api(PlayerFactory(username="Ana")), ask(club, 202, as_guest=True))
    assert waiting(api, club) == [("Ana", False)]


@pytest.mark.parametrize(("scope", "shown"), [("read", False), ("play", True)])
def test_a_program_that_may_only_read_gets_no_invite_code(api, club, scope, shown):
    program = Api(token=issue_token(api.player, scope=scope))
    expected = club | {"invite_code": club["invite_code"] if shown else None}
    assert ok(program.get(f"/clubs/{club['id']}")) == expected
    assert ok(program.get("/clubs"))["results"] == [expected]
