"""The morning rush's routes. Each count includes the token's query, and BEGIN and COMMIT."""

import pytest
from django.db import connection

from tests.factories import PlayerFactory
from tests.support.api import Api, ok
from tests.support.deals import CLEAR, LINES, WORST

pytestmark = pytest.mark.django_db(transaction=True)

AROUND_A_WRITE = 2 if connection.vendor == "sqlite" else 0


@pytest.fixture(autouse=True)
def _a_busy_morning(hole, clock):
    clock.move_to(hole.opens_at, tick=False)
    for _ in range(4):
        Api(PlayerFactory()).play(CLEAR)


def test_todays_hole_and_the_top_50_are_read_once_a_second(
    stranger, clock, django_assert_num_queries
):
    for _ in range(2):
        clock.shift(1)
        with django_assert_num_queries(2):  # The hole, and the rows with their counts.
            for path in ("/daily/today", "/leaderboards/daily") * 3:
                ok(stranger.get(path))


def test_starting_a_game(api, django_assert_num_queries):
    with django_assert_num_queries(2 + AROUND_A_WRITE):
        ok(api.post("/daily/today/games"), 201)


def test_saving_a_line(api, django_assert_num_queries):
    game = api.start()
    with django_assert_num_queries(3 + AROUND_A_WRITE):
        ok(api.save(game, "5D"))


def test_submitting_a_first_a_better_and_a_worse_score(api, django_assert_num_queries):
    for line, queries in ((LINES[WORST], 10), (CLEAR, 10), (LINES[WORST], 8)):
        game = api.start()
        with django_assert_num_queries(queries):
            ok(api.submit(game, line), 201)


def test_reading_a_board_with_a_token(api, django_assert_num_queries):
    api.play(CLEAR)
    next_page = ok(api.get("/leaderboards/daily", limit=2))["next"]
    api.get(next_page)  # It names its day, whose hole is then kept for a second like today's.
    for path in ("/leaderboards/daily?around=me", "/leaderboards/daily", next_page):
        with django_assert_num_queries(2):
            assert len(ok(api.get(path))["results"]) > 1


def test_around_me_reads_rows_twice_only_near_an_end(api, rival, clock, django_assert_num_queries):
    for player in (api, rival):
        clock.shift(0.1)
        player.play(LINES[WORST])
    for player, queries in ((api, 2), (rival, 3)):
        with django_assert_num_queries(queries):
            ok(player.get("/leaderboards/daily", around="me", limit=1))


@pytest.mark.postgres
def test_postgresql_keeps_the_plans_of_the_busy_queries_and_of_no_others(api):
    for _ in range(3):
        api.play(CLEAR)
        ok(api.get("/leaderboards/daily"))
        ok(api.get("/me/stats"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        prepared = " ".join(statement for (statement,) in cursor.fetchall())
    for busy in ("FROM accounts_token", "UPDATE golf_game", "FROM leaderboards_entry e"):
        assert busy in prepared
    assert "GROUP BY" not in prepared
