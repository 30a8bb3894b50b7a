import csv
import io

import pytest
from django.db import connection
from django.utils import timezone

from golf.models import Game
from leaderboards.models import Suspicion
from leaderboards.moderation import set_voided
from profiles.banning import set_banned
from tests.competitions.office import Office, january, name_of
from tests.support.api import ok, problem
from tests.support.seasons import go_to, shoot, void_hole


def test_the_best_days_count_and_countback_splits_equal_totals(office):
    league = office.set_up("league", ["Ana", "Ben", "Cat", "Dev", "Eve"], days=3, best_days=2)
    office.play(6, Ana=12, Ben=11, Cat=11, Dev=5)
    office.play(7, Ana=11, Ben=12, Cat=12, Dev=5)
    office.play(8, Ana=5, Ben=5, Cat=5, Dev=15)
    assert league.table() == [
        *[(1, "Ben", 23), (1, "Cat", 23), (3, "Ana", 23)],
        *[(4, "Dev", 20), (5, "Eve", 0)],
    ]
    assert league.rows()[3]["by_day"] == [
        {"date": january(6), "score": 10, "points": 5, "counted": True},
        {"date": january(7), "score": 10, "points": 5, "counted": False},
        {"date": january(8), "score": 0, "points": 15, "counted": True},
    ]
    go_to(office.clock, 9, hour=0, minute=59)
    assert (league.read()["status"], league.winners()) == ("playing", [])
    office.finish(8)
    assert (league.read()["status"], league.winners()) == ("final", ["Ben", "Cat"])


def test_only_a_medal_started_after_entering_counts_and_entries_close_with_the_last_day(office):
    league = office.set_up("league", days=2)
    office.play(6, Ana=15)
    shoot(office["Ana"], 0, "daily")
    office["Ben"].start("/medal/today/games")
    assert [league.enter(name).status_code for name in ("Ana", "Ben", "Ben")] == [201, 201, 200]
    office.play(6, Ben=15)
    office.play(7, Ben=5)
    assert league.table() == [(1, "Ben", 5), (2, "Ana", 0)]
    go_to(office.clock, 8, hour=0, minute=1)
    assert problem(league.enter("Cat")) == (409, "closed")


def test_a_league_in_which_nobody_scored_has_no_winner(office):
    league = office.set_up("league", ["Ana", "Ben"], days=1)
    office.finish(6)
    assert (league.read()["status"], league.winners()) == ("final", [])


@pytest.fixture
def won(office):
    """A final league that has been looked at, and so is in the cache."""
    league = office.set_up("league", ["Ana", "Ben", "Cat"], days=2)
    league.games = office.play(6, Ana=5, Ben=15, Cat=11)
    office.play(7, Ana=12, Ben=11, Cat=11)
    office.finish(7)
    assert league.winners() == ["Ben"]
    return league


def test_a_void_or_a_ban_passes_the_title_on_until_it_is_undone(office, won):
    game = Game.objects.get(pk=won.games["Ben"]["id"])
    for change, winner in [
        (lambda on: set_voided(game, on), "Cat"),
        (lambda on: set_banned(office["Ben"].player, on), "Cat"),
        (lambda on: void_hole(office.clock, january(6), on, "medal"), "Ana"),
    ]:
        change(True)
        assert won.winners() == [winner]
        change(False)
        assert won.winners() == ["Ben"]


def test_leaving_the_club_after_the_end_changes_nothing_unless_one_is_struck_off(office, won):
    office.leave("Ben")
    assert won.winners() == ["Ben"]
    office.join("Ben")
    office.owner.delete(f"/clubs/{office.club.pk}/members/{office['Ben'].player.pk}?strike_off=1")
    assert won.winners() == ["Cat"]


def test_a_champion_who_has_left_can_still_be_disqualified(office, won):
    office.leave("Ben")
    won.disqualify("Ben")
    assert won.table() == [(1, "Cat", 22), (2, "Ana", 17)]


def test_whoever_comes_back_starts_afresh_but_a_disqualification_can_be_undone(office):
    league = office.set_up("league", ["Ben", "Cat", "Dev"], days=5)
    office.play(6, Ben=15, Cat=12, Dev=11)
    office.finish(6)
    assert len(league.table()) == 3  # The day is now in the cache.
    league.withdraw("Ben"), office.leave("Cat"), league.disqualify("Dev"), league.withdraw("Dev")
    office.join("Cat")
    assert league.table() == []
    assert problem(league.enter("Dev")) == (403, "forbidden")

    def enter_if_new(name):
        whom = str(office[name].player.pk)
        return office.owner.post(f"{league.path}/entrants", player=whom, only_if_new=True)

    assert problem(enter_if_new("Ben")) == problem(enter_if_new("Dev")) == (403, "forbidden")
    ok(league.enter("Ben"), 201), ok(enter_if_new("Cat"), 201)
    ok(office.owner.post(f"{league.path}/entrants", player=str(office["Dev"].player.pk)), 201)
    assert league.table() == [(1, "Dev", 11), (2, "Ben", 0), (2, "Cat", 0)]


def test_the_standings_are_paged_and_always_hold_the_callers_row(office, won):
    first = ok(office.owner.get(f"{won.path}/standings", limit=2))
    last = ok(office.owner.get(first["next"]))
    names = [[name_of(row["player"]) for row in page["results"]] for page in (first, last)]
    assert (names, last["next"]) == ([["Ben", "Cat"], ["Ana"]], None)
    assert first["me"] == last["results"][0]


def test_only_organisers_see_an_open_case_and_never_their_own(office, won):
    days = {"first_day": january(6), "last_day": january(7), "holes": 2}
    for name, closed_at in {"Ana": None, "Ben": None, "Cat": timezone.now()}.items():
        case = {"evidence": 15, "flagged_at": timezone.now(), "closed_at": closed_at}
        Suspicion.objects.create(player=office[name].player, **case, **days)
    assert [row["open_case"] for row in won.rows()] == [days, None, None]
    seen = ok(office["Cat"].get(f"{won.path}/standings"))["results"]
    assert [row["open_case"] for row in seen] == [None] * 3


def test_the_spreadsheet_keeps_every_name_as_text(db, clock):
    kept = ["Ana", "山田 太郎", "O'Neil", "3putt", "Mae"]
    guarded = ["007", "1e5", "Mar-1", "SEPT2", "-2-3", "TRUE", "=1+1", "@A1", "+44"]
    office = Office(clock, kept + guarded)
    league = office.set_up("league", kept + guarded, days=2, name="Été / 冬")
    office.play(7, Ana=12)
    office.handicap(Ana=2.5)
    answer = office.owner.get(f"{league.path}/standings", format="csv")
    assert answer["Content-Type"] == "text/csv; charset=utf-8"
    assert answer["Content-Disposition"].endswith("utf-8''%C3%A9t%C3%A9-%E5%86%AC.csv")
    assert answer.content.startswith(b"\xef\xbb\xbf")
    heading, first, *others = csv.reader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert heading == ["rank", "player", "score", "handicap", january(6), january(7)]
    assert first == ["1", "Ana", "12", "2.5", "", "12"]
    assert [row[1] for row in others] == kept[1:] + [f"'{name}" for name in guarded]


def test_a_submission_does_no_work_for_competitions(office):
    office.set_up("league", ["Ana"], days=5), office.set_up("knockout", ["Ana", "Ben"])
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        office.play(6, Ana=15)
    assert any("leaderboards_entry" in sql for sql in statements)
    assert not any("competitions_" in sql for sql in statements)
