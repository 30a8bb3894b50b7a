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
    Player.objects.all().delete()
    activity.count_recent_days()
    assert totals(date(2027, 1, 5)) == (1, 2, 1)


def test_the_charts_need_the_permission_to_see_players(all_but):
    assert "Too early to say" in all_but().read("/admin/")
    assert "Sign-ups" not in all_but("accounts.view_player").read("/admin/")
