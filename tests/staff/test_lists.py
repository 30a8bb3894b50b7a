import json
import random
from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from golf.models import Game, Round
from leaderboards.models import Entry, ScoreCount
from tests.factories import GameFactory, PlayerFactory
from tests.staff.desk import url_of
from tests.support.deals import DEAL

PLAYERS, GAMES, ROUNDS = "/admin/accounts/player/", "/admin/golf/game/", "/admin/golf/round/"
ENTRIES = "/admin/leaderboards/entry/"
LISTS = [PLAYERS, GAMES, ROUNDS, ENTRIES, "/admin/leaderboards/club/", "/admin/admin/logentry/"]
SMALL_LISTS = [
    f"/admin/{model}/"
    for model in ("daily/hole", "auth/group", "community/report", "notifications/webhook")
]
BIG_TABLES = [model._meta.db_table for model in (Player, Game, Round, Entry)]
CROWD = 20_000


def crowd(size, board):
    """Players who each have a game, a round and an entry, all tied. None is banned or voided."""
    rng, now = random.Random(1), timezone.now()
    players, games, rounds, entries = [], [], [], []
    for number in range(size):
        name, at, pk = (
            f"crowd{number}",
            now - timedelta(seconds=number),
            UUID(int=rng.getrandbits(128)),
        )
        players.append(Player(pk=pk, username=name, name_key=name, name_shape=name, joined_at=at))
        games.append(Game(player_id=pk, mode="daily", rules="standard", deal=DEAL, started_at=at))
        rounds.append(Round(player_id=pk, mode="round_standard", started_at=at))
        entries.append(Entry(player_id=pk, board=board, sort_key=0, achieved_at=at, game=games[-1]))
    for rows in (players, games, rounds, entries):
        type(rows[0]).objects.bulk_create(rows, 2000)
    ScoreCount.objects.create(board=board, sort_key=0, players=size)
    return players[size // 2], games[size // 2]


def rows_read(sql, parameters):
    """How much a query reads: rows of the big tables on PostgreSQL, and a like figure on SQLite."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            ticks = []  # Stepping over one row takes a few instructions at the least.
            connection.connection.set_progress_handler(lambda: ticks.append(1), 3)
            cursor.execute(sql, parameters).fetchall()
            connection.connection.set_progress_handler(None, 0)
            return len(ticks)
        cursor.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}", parameters)
        (plans,) = cursor.fetchone()
    nodes, read = [(json.loads(plans) if isinstance(plans, str) else plans)[0]["Plan"]], 0
    for node in nodes:
        nodes += node.get("Plans", [])
        if node.get("Relation Name") in BIG_TABLES:
            rows = node["Actual Rows"] + node.get("Rows Removed by Filter", 0)
            read += rows * node["Actual Loops"]
    return read


@pytest.mark.exhaustive
def test_no_page_counts_or_scans_a_big_table(boss, hole):
    player, game = crowd(CROWD, hole.board)
    if connection.vendor != "sqlite":  # Autovacuum would do this. Nothing does on SQLite.
        connection.cursor().execute("ANALYZE")
    searches = ["c", "crowd7", "nobody", player.pk, game.pk, game.pk.hex[:8], hole.board]
    searches += ["00000001", "fffffffe"]  # PostgreSQL's statistics are vaguest at the ends.
    queries = ["", "p=2", "o=2", "all=", "_facets=1", *(f"q={text}" for text in searches)]
    urls = [
        *(f"{url}?{query}" for url in LISTS for query in queries),
        *(f"{PLAYERS}?only={only}" for only in ("banned", "staff", "banned&q=c")),
        *(f"{url}?only=voided" for url in (GAMES, ROUNDS)),
        f"{ENTRIES}?board=easy:all",
        *("/admin/", "/admin/daily/hole/", url_of(hole), url_of(player), url_of(game)),
    ]
    sent = []

    def note(execute, sql, parameters, *rest):
        sent.append((sql, parameters))
        return execute(sql, parameters, *rest)

    assert rows_read("SELECT COUNT(*) FROM golf_game WHERE cleared", []) >= CROWD
    for url in urls:
        sent.clear()
        with connection.execute_wrapper(note):
            boss.read(url)
        assert len(sent) < 20, url
        for sql, parameters in sent:
            assert not any(f'COUNT(*) AS "__count" FROM "{table}"' in sql for table in BIG_TABLES)
            assert rows_read(sql, parameters) < CROWD / 2, (url, sql)


def test_pages_follow_each_other_with_no_row_lost(boss):
    games = [GameFactory(player=boss.player) for _ in range(101)]
    pages, query = [], ""
    while query is not None:
        listed = boss.client.get(GAMES + query).context["cl"]
        pages.append(listed.result_list)
        query = listed.next_url
    assert [len(page) for page in pages] == [50, 50, 1]
    assert [game for page in pages for game in page] == games[::-1]


def test_games_that_began_together_are_listed_in_a_fixed_order(boss):
    now = timezone.now()
    games = [GameFactory(player=boss.player, started_at=now) for _ in range(10)]
    listed = boss.client.get(GAMES).context["cl"].result_list
    assert listed == sorted(games, key=lambda game: game.pk)


def test_a_player_is_found_by_the_start_of_their_name_a_look_alike_or_their_id(boss):
    _, alice, alicia, cyrillic = (
        PlayerFactory(username=n) for n in ("Alan", "Alice", "aliciA", "Вob")
    )
    assert boss.rows(PLAYERS, q=" ALIC ") == [alice, alicia]
    assert boss.rows(PLAYERS, q="Bob") == [cyrillic]
    assert boss.rows(PLAYERS, q=alice.pk) == [alice]


def test_a_game_is_found_by_its_player_or_its_id(boss):
    game, _ = GameFactory(), GameFactory()
    for text in (game.player.username.upper(), game.player.pk, game.pk, game.pk.hex[:8]):
        assert boss.rows(GAMES, q=text) == [game]


@pytest.mark.exhaustive
@pytest.mark.parametrize("url", [*LISTS, *SMALL_LISTS])
def test_odd_input_is_never_a_server_error(boss, url):
    GameFactory()
    texts = ["%00", "%25_%5C", "%22'", "%ED%A0%80", "%FF", "%E2%80%AE", "٣", "-1", "9" * 60_000]
    for name in ("q", "p", "o", "only", "board", "day", "e", "_popup", "_to_field", "id"):
        for text in texts:
            response = boss.client.get(f"{url}?{name}={text}")
            assert response.status_code in (200, 302, 400), (name, text)
    for text in [*texts[:-1], "9" * 40]:
        for slug in ("change", "history", "delete", "unheard-of"):
            assert boss.client.get(f"{url}{text}/{slug}/").status_code in (302, 404), text
    for action in ("ban", "void", "", "٣"):
        response = boss.send(url, action=action, index="x", _selected_action="٣")
        assert response.status_code in (200, 403)
