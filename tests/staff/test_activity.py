from datetime import date, timedelta

from django.utils import timezone

from accounts.models import Player
from staff import activity
from staff.models import DayTotals
from tests.factories import GameFactory, PlayerFactory


def ago(days):
    return timezone.now() - timedelta(days=days)


def player(joined, *played):
    made = PlayerFactory(joined_at=ago(joined))
    for days in played:
        GameFactory(player=made, started_at=ago(days), version=1)
    return made


def totals(day):
    return DayTotals.objects.values_list("players", "sign_ups", "returned").get(date=day)


def test_the_home_page_charts_players_sign_ups_and_those_who_come_back(boss):
    player(20, 20, 20, 13)  # Back on the seventh day.
    player(20, 20, 7)  # Back on the thirteenth.
    player(20, 14, 6)  # A day too early, and a day too late.
    GameFactory(player=player(20), started_at=ago(20))  # Never made a move.
    player(1, 1, 0)
    activity.count_recent_days()
    assert totals(date(2026, 12, 16)) == (2, 4, 2)
    page = boss.read("/admin/")
    assert "1 today, 1 yesterday" in page
    assert "50% played in their second week" in page
    assert "Wed 16 Dec: 2 of 4 sign-ups" in page


def test_a_day_is_counted_until_it_is_settled_and_then_left_alone(db, clock):
    newcomer = player(0)
    activity.count_recent_days()
    player(0, 0)
    clock.shift(timedelta(days=8))
    activity.count_recent_days()
    assert totals(date(2027, 1, 5)) == (1, 2, 0)
    GameFactory(player=newcomer, version=1)
    clock.shift(timedelta(days=8))
    activity.count_recent_days()
    for each in Player.objects.all():
        each.delete()
    activity.count_recent_days()
    assert totals(date(2027, 1, 5)) == (1, 2, 1)


def test_the_charts_need_the_permission_to_see_players(all_but):
    assert "Too early to say" in all_but().read("/admin/")
    assert "Sign-ups" not in all_but("accounts.view_player").read("/admin/")


def test_the_home_page_shows_the_modes_and_who_finishes_a_first_hole(boss):
    for finished, mode in (5, "easy"), (4, "easy"), (3, "easy"), (None, "hard"):
        end = {"finished_at": ago(finished), "score": 3} if finished else {}
        GameFactory(player=player(5), mode=mode, started_at=ago(5), version=1, **end)
    GameFactory(player=player(0), mode="hard")  # Too new to judge, and has made no move.
    activity.count_recent_days()
    page = boss.read("/admin/")
    assert "50% finished a hole by the next day" in page
    assert "Easy <b>3 (75%)</b>" in page
    assert "Hard <b>1 (25%)</b>" in page


def test_the_year_is_caught_up_and_shown_by_week_and_older_totals_are_kept(boss):
    for days in 57, 58, 59:
        player(days, days)
    DayTotals.objects.create(date=ago(59).date(), players=12, sign_ups=7, counted_at=ago(40))
    for _ in range(2):
        activity.count_recent_days()
    assert "Practice" not in boss.read("/admin/")
    year = boss.read("/admin/", span="year")
    assert "Week to 10 Nov 2026: 2 a day" in year
    assert "Week to 10 Nov 2026: 9<" in year
    assert "Practice <b>3 (100%)</b>" in year
    assert "Week to 13 Jan 2026" in year
