import random
import re
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from django.db import connection

from daily import curating, schedule
from daily.models import Hole
from golf import engine
from golf.engine.dealing import Proved
from golf.modes import DAILY
from tests.factories import HoleFactory
from tests.matches.conftest import deals  # noqa: F401
from tests.matches.players import Golfer, begin
from tests.staff.desk import history, ranks, url_of
from tests.support.api import at_once, ok
from tests.support.deals import BOARD_TEXT, CLEAR, DEAL, LINES, WORST

HOLES, DEAL_DAYS, PASTE = (f"/admin/daily/hole/{path}" for path in ("", "deal/", "paste/"))
TOMORROW, MIDNIGHT = date(2027, 1, 6), datetime(2027, 1, 6, tzinfo=UTC)
OTHER, OTHER_SOLUTION = engine.winnable_deal(engine.STANDARD, random.Random(1))
OTHER_TEXT = engine.write_board(OTHER)
# A King plays only on a Queen, and here every Queen lies under a King.
STUCK = """Talon: AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S
Foundations: 5C
QC QD QH QS KC
KD KH KS JC JD
JH JS TC TD TH
TS 9C 9D 9H 9S
8C 8D 8H 8S 7C
7D 7H 7S 6C 6D
6H 6S 5D 5H 5S
"""


@pytest.fixture
def coming(db, clock):
    return HoleFactory(date=TOMORROW)


def stored():
    return list(Hole.objects.order_by("pk").values())


def is_proved(hole):
    end = engine.replay(hole.deal, engine.STANDARD, hole.solution)
    return end.cleared and end.strokes == hole.best_score


def test_the_calendar_marks_gaps_from_the_first_hole_to_a_fortnight_ahead(boss, hole, medal, api):
    HoleFactory(date=date(2027, 1, 3))
    api.play(CLEAR)
    response = boss.client.get(HOLES)
    days = {day.date: day.slots for week in response.context["weeks"] for day in week}
    gaps = [day for day, (daily, _) in days.items() if daily.gap]
    assert gaps == [date(2027, 1, 4), *(date(2027, 1, day) for day in range(6, 20))]
    assert [slot.players for slot in days[hole.date]] == [1, 0]
    assert response.text.count("No medal hole") == 16
    assert "dealt for 0 days ahead" in response.text


def test_the_schedule_is_not_called_late_just_after_midnight(boss, hole, medal, clock):
    for day in range(6, 20):
        HoleFactory(date=date(2027, 1, day))
        HoleFactory(date=date(2027, 1, day), mode="medal")
    for late in (False, True):
        clock.shift(timedelta(days=1))
        assert ("check that it is running" in boss.read("/admin/")) == late


@pytest.mark.parametrize("day", ["9999-12-31", "1000-01-01", "2027-02-30", "٢٠٢٧", "2999-12-31"])
def test_the_calendar_opens_on_any_date(boss, day):
    assert "Earlier" in boss.read(HOLES, day=day)


def test_a_hole_shows_its_cards_solution_difficulty_and_scores(boss, hole, api, rival):
    api.play(CLEAR)
    rival.play(LINES[WORST])
    response = boss.client.get(url_of(hole))
    assert response.text.count('class="card') == 52
    assert CLEAR in response.text
    assert engine.difficulty(DEAL, engine.STANDARD).label in response.context["facts"]["Difficulty"]
    assert ">2</a>" in response.context["facts"]["Entrants"]
    scores = {strokes: players for strokes, players, _ in response.context["distribution"]}
    assert scores == dict.fromkeys(range(WORST), 0) | {0: 1, WORST: 1}


def test_dealing_a_range_fills_only_its_gaps(boss, coming):
    days = {"first": "2027-01-05", "last": "2027-01-07", "modes": ["daily", "medal"]}
    assert boss.do(DEAL_DAYS, **days) == "Dealt 5 holes."
    assert Hole.objects.get(pk=coming.pk).deal == DEAL
    assert [is_proved(hole) for hole in Hole.objects.all()] == [True] * 6
    assert history()[-1] == (boss.player, "Dealt the medal hole of 2027-01-07.")
    assert boss.do(DEAL_DAYS, **days) == "Those days all had their holes."
    assert len(history()) == 5


@pytest.mark.parametrize(
    ("first", "last", "reason"),
    [
        ("2027-01-04", "2027-01-07", "2027-01-04 is over"),
        ("2027-01-08", "2027-01-07", "cannot come before"),
        ("2027-01-08", "2027-12-01", "at most 92 days"),
        ("9999-12-30", "9999-12-31", "a year ahead"),
        ("soon", "2027-02-30", "valid date"),
    ],
)
def test_a_bad_range_is_refused(boss, first, last, reason):
    assert reason in boss.refused(DEAL_DAYS, first=first, last=last, modes="daily")
    assert not stored()


@pytest.mark.parametrize("mode", ["daily", "medal"])
def test_a_pasted_deal_is_what_players_get_on_its_day(boss, clock, api, mode):
    boss.do(PASTE, mode=mode, date=TOMORROW, board=BOARD_TEXT.lower(), note="For the open day")
    summary = f"Pasted a deal for the {mode} hole of 2027-01-06. Note: For the open day"
    assert history() == [(boss.player, summary)]
    assert is_proved(Hole.objects.get())
    clock.move_to(MIDNIGHT)
    assert ok(api.get(f"/{mode}/today"))["deal"]["columns"] == [list(c) for c in DEAL.columns]


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (STUCK, "cannot be cleared under the standard rules"),
        ("\n\n" + OTHER_TEXT.replace(OTHER.waste, "1X"), "line 4: unknown card '1X'"),
        ("</textarea><b>", "no board found"),
        (BOARD_TEXT, "The daily hole of 2027-01-06 already has these columns"),
    ],
)
def test_a_bad_paste_is_refused_with_its_reason_and_kept(boss, coming, board, reason):
    page = boss.refused(PASTE, mode="daily", date="2027-02-01", board=board)
    assert reason in page
    assert board in page
    assert 'value="2027-02-01"' in page
    assert Hole.objects.count() == 1


def test_a_finished_matchs_deal_cannot_be_pasted(boss, deals):  # noqa: F811
    ana = Golfer("Ana")
    begin(ana, bots=["novice"])
    ana.leave()
    page = boss.refused(PASTE, mode="daily", date=TOMORROW, board=BOARD_TEXT)
    assert "A match has already been played on these columns" in page


def test_pasting_over_a_hole_must_be_asked_for_and_permitted(boss, all_but, coming):
    paste = {"mode": "daily", "date": TOMORROW, "board": OTHER_TEXT}
    assert "Tick “Replace”" in boss.refused(PASTE, **paste)
    assert "may not replace" in all_but("daily.change_hole").refused(PASTE, **paste, replace="on")
    boss.do(PASTE, **paste, replace="on")
    hole = Hole.objects.get()
    assert (hole.pk, hole.deal, hole.best_score) == (coming.pk, OTHER, OTHER_SOLUTION.best_score)
    assert hole.layout != coming.layout


def test_a_coming_hole_can_be_dealt_again_or_deleted(boss, coming):
    boss.do(url_of(coming, "redeal"))
    hole = Hole.objects.get()
    assert (hole.deal != DEAL, is_proved(hole), hole.opens_at) == (True, True, MIDNIGHT)
    boss.do(url_of(coming, "delete"))
    assert not stored()
    assert [summary for _, summary in history()] == [
        "Dealt the daily hole of 2027-01-06 again.",
        "Deleted the daily hole of 2027-01-06.",
    ]


def test_no_path_changes_a_hole_that_opened_while_its_form_was_up(boss, clock, coming):
    before = stored()
    assert "Deal again" in boss.read(url_of(coming, "redeal"))
    clock.move_to(MIDNIGHT)
    for slug in ("redeal", "delete"):
        assert curating.FROZEN in boss.refused(url_of(coming, slug), post="yes")
    paste = {"mode": "daily", "date": TOMORROW, "board": OTHER_TEXT, "replace": "on"}
    assert curating.FROZEN in boss.refused(PASTE, **paste)
    boss.do(DEAL_DAYS, first=TOMORROW, last=TOMORROW, modes="daily")
    ticked = {"action": "delete_selected", "_selected_action": coming.pk, "post": "yes"}
    assert boss.send(HOLES, **ticked).status_code == 403
    assert boss.send(url_of(coming), best_score=-5, deal=OTHER.code).status_code == 403
    assert boss.send(f"{HOLES}selected/delete/?id={coming.pk}").status_code == 404
    assert "Deal again" not in boss.read(url_of(coming))
    assert stored() == before


@pytest.mark.parametrize("pasting", [False, True])
def test_a_hole_that_opens_while_the_solver_works_is_kept(
    transactional_db, boss, clock, coming, monkeypatch, pasting
):
    def solve_past_midnight(function, *arguments):
        assert not connection.in_atomic_block
        clock.move_to(MIDNIGHT)
        return function(*arguments)

    monkeypatch.setattr(curating, "offload", solve_past_midnight)
    monkeypatch.setattr(schedule, "fresh_deal", partial(solve_past_midnight, schedule.fresh_deal))
    before, url = stored(), PASTE if pasting else url_of(coming, "redeal")
    page = boss.refused(url, mode="daily", date=TOMORROW, board=OTHER_TEXT, replace="on")
    assert curating.FROZEN in page
    assert stored() == before


def test_of_two_pastes_of_one_deal_at_once_one_is_kept(transactional_db, hole):
    def paste(days):
        try:
            proved = Proved(OTHER, OTHER_SOLUTION, "easy")
            return bool(curating.add(DAILY, TOMORROW + timedelta(days), proved))
        except curating.ValidationError:
            return False

    assert sorted(at_once(lambda: paste(1), lambda: paste(2))) == [False, True]


def test_voiding_withdraws_the_board_and_spares_streaks_and_can_be_undone(
    boss, clock, hole, coming, api, rival
):
    api.play(CLEAR)
    rival.play(CLEAR)
    clock.move_to(MIDNIGHT)
    rival.play(CLEAR)
    HoleFactory(date=date(2027, 1, 7))
    clock.move_to(MIDNIGHT + timedelta(days=1))
    api.play(CLEAR)

    def state():
        streaks = [ok(each.get("/me/stats"))["streak"]["current"] for each in (api, rival)]
        return len(ranks(period="2027-01-06")), streaks

    assert state() == (1, [1, 2])
    boss.do(url_of(coming, "void"))
    assert state() == (0, [2, 2])
    assert "withdrawn" in boss.read("/admin/leaderboards/entry/", board=coming.board)
    boss.do(url_of(coming, "restore"))
    assert state() == (1, [1, 2])


def test_a_hole_that_has_not_opened_cannot_be_voided(boss, coming):
    assert "has not opened" in boss.refused(url_of(coming, "void"))


def test_a_medal_whose_orders_are_seldom_cleared_is_refused(boss, clock):
    page = boss.refused(PASTE, mode="medal", date=TOMORROW, board=STUCK)
    assert "Of 512 shuffles, 0 could be cleared" in page


def test_holes_are_dealt_to_a_difficulty(boss, coming):
    later = TOMORROW + timedelta(days=1)
    boss.do(DEAL_DAYS, first=later, last=later, modes="daily", difficulty="hard")
    boss.do(url_of(coming, "redeal"), difficulty="easy")
    holes = Hole.objects.order_by("date")
    labels = [engine.difficulty(hole.deal, engine.STANDARD).label for hole in holes]
    assert labels == [hole.difficulty for hole in holes] == ["easy", "hard"]


def test_a_dealer_chooses_among_candidates(boss, coming):
    url = url_of(coming, "choose")
    candidates = re.findall(r'name="candidate" value="([^"]+)"', boss.read(url))
    assert len(set(candidates)) == 4
    assert "Choose one of these" in boss.refused(url, candidate=candidates[-1][1:])
    boss.do(url, candidate=candidates[-1])
    coming.refresh_from_db()
    assert (is_proved(coming), coming.difficulty) == (True, "hard")
    assert coming.deal != DEAL


def test_two_coming_days_swap_their_deals_and_titles(boss, hole, coming, clock, api):
    later = HoleFactory(
        date=TOMORROW + timedelta(days=1), deal=OTHER, solution="", difficulty="hard"
    )
    boss.do(url_of(later, "title"), title="  Amen \t Corner ")
    for day in (hole.date, TOMORROW, date(2027, 2, 1)):
        boss.refused(url_of(coming, "swap"), date=day)
    boss.do(url_of(coming, "swap"), date=later.date)
    later.refresh_from_db()
    assert (later.deal, later.title, is_proved(later)) == (DEAL, "", True)
    clock.move_to(MIDNIGHT)
    today = ok(api.get("/daily/today"))
    assert (today["title"], today["difficulty"]) == ("Amen Corner", "hard")
    assert (today["number"], today["deal"]["waste"]) == (coming.number, OTHER.waste)
