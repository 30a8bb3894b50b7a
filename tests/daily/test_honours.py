from datetime import date

import pytest

from leaderboards.clubs import joining
from profiles import banning
from tests.factories import PASSWORD, PlayerFactory
from tests.support.api import Api, ok, problem
from tests.support.seasons import club_of, go_to, shoot, void_hole


@pytest.fixture
def club(api, rival, clock):
    """In the week that ends on 10 January, `rival` leads `api` by 15 points to 12."""
    go_to(clock, 10)
    club = club_of(api, rival)
    shoot(api, 3), shoot(rival, 0)
    return club


def honours(api, club):
    return [
        (row["mode"], row["period"], row["score"], {winner["id"] for winner in row["winners"]})
        for row in ok(api.get(f"/clubs/{club.pk}/honours"))["results"]
    ]


def won(score, *winners):
    return [("daily", "2027-W01", score, {str(api.player.pk) for api in winners})]


def test_a_week_has_its_champion_from_the_moment_that_it_is_final(api, rival, club, clock):
    go_to(clock, 11, 0, 59)
    assert honours(api, club) == []
    go_to(clock, 11, 1)
    assert honours(api, club) == won(15, rival)


def test_a_tie_is_shared(api, rival, club, clock):
    shoot(api, 0)
    go_to(clock, 11)
    assert honours(api, club) == won(15, api, rival)


def test_an_account_that_takes_a_guests_place_takes_no_earlier_title(api, rival, clock):
    go_to(clock, 10)
    guest = Api(PlayerFactory(as_guest=True))
    club = club_of(api, guest)
    shoot(api, 3), shoot(rival, 0)
    go_to(clock, 11)
    credentials = {"username": rival.player.username, "password": PASSWORD}
    ok(Api().post("/tokens", guest_token=guest.token, **credentials))
    assert honours(rival, club) == won(12, api)


def test_neither_leaving_nor_joining_afterwards_changes_an_honour(api, rival, club, clock):
    latecomer = Api(PlayerFactory())
    shoot(latecomer, 0)
    go_to(clock, 11, 0, 1)
    joining.join(latecomer.player, club.invite_code)
    assert rival.delete(f"/clubs/{club.pk}/members/me").status_code == 204
    go_to(clock, 11)
    assert honours(api, club) == won(15, rival)
    assert problem(rival.get(f"/clubs/{club.pk}/honours")) == (404, "not_found")


def test_a_final_table_lists_the_members_at_its_end(api, rival, club, clock):
    latecomer = Api(PlayerFactory())
    shoot(latecomer, 0)
    go_to(clock, 11)
    joining.join(latecomer.player, club.invite_code)
    shoot(latecomer, 0), shoot(rival, 0)
    rival.delete(f"/clubs/{club.pk}/members/me")

    def listed(period):
        table = ok(api.get("/leaderboards/daily", period=period, club=club.pk))
        return [row["player"]["id"] for row in table["results"]]

    assert listed("2027-W01") == listed("yesterday") == [str(rival.player.pk), str(api.player.pk)]
    assert listed("week") == [str(latecomer.player.pk)]


@pytest.mark.parametrize("struck_off", [False, True])
def test_a_removed_member_keeps_their_honours_unless_struck_off(
    api, rival, club, clock, struck_off
):
    go_to(clock, 11)
    api.delete(f"/clubs/{club.pk}/members/{rival.player.pk}?strike_off={struck_off}")
    assert honours(api, club) == (won(12, api) if struck_off else won(15, rival))


def test_someone_who_was_away_as_the_week_ended_does_not_win_it(api, rival, club, clock):
    rival.delete(f"/clubs/{club.pk}/members/me")
    go_to(clock, 11)
    joining.join(rival.player, club.invite_code)
    assert honours(api, club) == won(12, api)


def test_honours_follow_bans_deletions_and_voided_holes(api, rival, club, clock):
    go_to(clock, 11)
    for banned, expected in ((True, won(12, api)), (False, won(15, rival))):
        banning.set_banned(rival.player, banned)
        assert honours(api, club) == expected
    assert rival.delete("/me").status_code == 204
    assert honours(api, club) == won(12, api)
    void_hole(clock, date(2027, 1, 10))
    assert honours(api, club) == []


def test_weeks_and_months_of_both_modes_are_paged_newest_first(api, club, clock):
    go_to(clock, 31)
    shoot(api, 9), shoot(api, 4, "medal")
    go_to(clock, 100)
    listed, url = [], f"/clubs/{club.pk}/honours?limit=2"
    while url:
        page = ok(api.get(url))
        listed += [(row["mode"], row["period"], row["score"]) for row in page["results"]]
        url = page["next"]
    assert listed == [
        ("daily", "2027-01", 18),
        ("daily", "2027-W04", 6),
        ("medal", "2027-01", 11),
        ("medal", "2027-W04", 11),
        ("daily", "2027-W01", 15),
    ]
