import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from daily.models import Hole
from golf import holes
from golf.coaching import analyses
from golf.engine import ANALYSIS_VERSION, STANDARD
from golf.engine.players import follow_hints, line_of
from golf.models import Analysis, Game
from leaderboards.models import Suspicion
from staff.history import history_for
from staff.tasks import screen_medals
from tests.factories import HoleFactory, PlayerFactory
from tests.staff.desk import url_of
from tests.support.api import Api, ok
from tests.support.coaching import analysed_medal, finished_game, play_medal
from tests.support.deals import CLEAR, DEAL, LINES, WORST

QUEUE = "/admin/leaderboards/suspicion/"


def play_days(player, days_ago, given_away=0.0, line=CLEAR):
    for ago in days_ago:
        day = timezone.now().date() - timedelta(days=ago)
        if not Hole.objects.filter(date=day).exists():
            HoleFactory(mode="medal", date=day)
        analysed_medal(player, ago, given_away, line)


def suspects():
    call_command("suspects", "--json", stdout=(printed := StringIO()))
    return [json.loads(line) for line in printed.getvalue().splitlines()]


@pytest.fixture
def case(db, clock):
    """Eight flawless holes, and an ordinary one among them."""
    player = PlayerFactory(username="Robot")
    play_days(player, [9, 8, 7, 6, 5, 3, 2, 1])
    play_days(player, [4], given_away=9.0, line=LINES[WORST])
    screen_medals()
    return Suspicion.objects.get()


@pytest.mark.exhaustive
def test_the_command_analyses_medals_and_lists_only_who_follows_hints(db, clock, monkeypatch):
    monkeypatch.setattr(analyses, "in_background", lambda function, *args: function(*args))
    follower, hacker = Api(PlayerFactory()), Api(PlayerFactory())
    hints = line_of(DEAL, STANDARD, follow_hints)
    for _ in range(8):
        hole = HoleFactory(mode="medal")
        play_medal(follower, hints)
        play_medal(hacker, LINES[WORST])
        clock.move_to(hole.final_at)
    Analysis.objects.all().delete()  # As in data from before there was analysis.

    (row,) = suspects()
    assert (row["player"], row["username"]) == (str(follower.player.pk), follower.player.username)
    assert (row["holes"], row["evidence"]) == (8, 24)
    assert ok(follower.get("/me/stats"))["modes"]["medal"]["played"] == 8  # Nothing was punished.


def test_strong_play_flags_nobody(db, clock):
    play_days(PlayerFactory(), range(1, 15), given_away=0.2)
    assert suspects() == []


def test_a_voided_hole_is_no_evidence(db, clock):
    play_days(PlayerFactory(), range(1, 9))
    Hole.objects.filter(pk=Hole.objects.first().pk).update(voided=True)
    assert suspects() == []


def test_the_holes_of_matches_count_once_their_day_is_final(medal, clock):
    player, now = PlayerFactory(), timezone.now()
    for number in range(1, 10):
        hole = holes.Hole.objects.create(
            mode="match", number=number, deal=DEAL, opens_at=now, revealed_at=now
        )
        game = finished_game(player, mode="match", hole=hole)
        Analysis.objects.create(game=game, version=ANALYSIS_VERSION, given_away=0)
    assert suspects() == []
    clock.move_to(medal.final_at)
    assert [(row["holes"], row["last_day"]) for row in suspects()] == [(9, "2027-01-05")]


def test_a_case_of_peeking_keeps_its_own_evidence(boss, case):
    Suspicion.objects.update(of_peeking=True)
    Analysis.objects.filter(game__date__gt=case.last_day - timedelta(days=2)).update(given_away=2)
    page = boss.read(url_of(case))
    assert "know the stock?" in page
    assert "2 of 9" in page


def test_a_screened_medal_is_not_read_again(case, django_assert_num_queries):
    with django_assert_num_queries(1):
        screen_medals()


def test_the_queue_shows_the_evidence_hole_by_hole(boss, case):
    assert boss.rows(QUEUE) == [case]
    assert "1 suspect is waiting" in boss.read("/admin/")
    page = boss.read(url_of(case))
    assert "8 of 9" in page
    assert all(url_of(game) in page for game in Game.objects.all())


def test_dismissed_holes_never_count_again_but_new_ones_do(boss, case, clock):
    boss.do(url_of(case, "dismiss"))
    assert (boss.rows(QUEUE), boss.rows(QUEUE, only="closed")) == ([], [case])
    boss.refused(url_of(case, "dismiss"))
    assert "suspect is waiting" not in boss.read("/admin/")
    assert (history_for(boss.player).count(), history_for(case.player).count()) == (1, 0)
    clock.shift(timedelta(days=8))
    play_days(case.player, range(2, 9))
    assert suspects() == []
    play_days(case.player, [1])
    assert [row["holes"] for row in suspects()] == [8]


def test_void_takes_only_the_suspicious_scores(boss, case):
    boss.do(url_of(case, "void"))
    assert list(Game.objects.filter(voided=False).values_list("score", flat=True)) == [WORST]
    assert suspects() == []


def test_ban_closes_the_case(boss, case):
    boss.do(url_of(case, "ban"))
    case.refresh_from_db()
    assert case.player.banned
    assert case.closed_at
    assert "Banned Robot" in boss.read(url_of(case.player))


@pytest.mark.parametrize(
    ("slug", "right"),
    [
        ("dismiss", "accounts.ban_player"),
        ("ban", "accounts.ban_player"),
        ("void", "golf.void_game"),
        ("dismiss", "golf.view_game"),
        ("dismiss", "accounts.view_player"),
    ],
)
def test_each_ruling_needs_its_right(all_but, case, slug, right):
    assert all_but(right, right.replace(".view_", ".change_")).forbidden(url_of(case, slug))


def test_staff_do_not_see_their_own_case(boss, case):
    Suspicion.objects.update(player=boss.player)
    assert boss.rows(QUEUE) == []
    boss.send(url_of(case, "dismiss"))
    assert Suspicion.objects.get().closed_at is None
