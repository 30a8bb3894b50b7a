"""Migrating release 1.1's tables, with a year of games in them. One in ten is a match's."""

import tempfile
import time
from pathlib import Path

import psycopg

from benchmarks.service.report import console
from benchmarks.service.stack import Stack
from tests.release.releases import DATA
from tests.support.deals import CLEAR, DEAL
from tests.support.server import Server

GAMES_EACH = 100

MIGRATE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

executor = MigrationExecutor(connection)
executor.migrate({targets} or executor.loader.graph.leaf_nodes())
"""

# Game n is player n's, modulo their number. Games 20m and 20m + 1 make match m.
FILL = """
SET session_replication_role = replica;  -- The rows refer to each other by construction.
INSERT INTO accounts_player (id, username, name_key, name_shape, password, email, guest, banned,
                             is_staff, is_superuser, joined_at)
SELECT md5('player' || n)::uuid, 'seed' || n, 'seed' || n, 'seed' || n, '!', '', true, false,
       false, false, now() - interval '400 days'
FROM generate_series(0, %(players)s - 1) AS n;

INSERT INTO daily_hole (mode, date, number, opens_at, closes_at, final_at, deal, layout,
                        best_score, solution, voided)
SELECT 'daily', current_date - n, 400 - n, current_date - n, current_date - n + 1,
       current_date - n + interval '25 hours', %(deal)s, n, 0, %(line)s, false
FROM generate_series(2, 366) AS n;

INSERT INTO golf_seal (name, layout, opens_at, opened_at)
SELECT 'daily:' || date, layout, final_at, final_at FROM daily_hole;

CREATE TEMPORARY TABLE seed AS
SELECT n, md5('game' || n)::uuid AS game, md5('player' || n %% %(players)s)::uuid AS player,
       CASE WHEN n %% 20 < 2 THEN md5('match' || n / 20)::uuid END AS match,
       current_date - 2 - n / 20 %% 365 AS day
FROM generate_series(0, %(games)s / 20 * 20 - 1) AS n;

INSERT INTO golf_game (id, player_id, mode, rules, deal, moves, version, started_at, finished_at,
                       score, cleared, voided, damaged, date, hole)
SELECT game, player, CASE WHEN match IS NULL THEN 'daily' ELSE 'match' END, 'standard', %(deal)s,
       %(line)s, 1, day, day, 0, true, false, false, CASE WHEN match IS NULL THEN day END,
       CASE WHEN match IS NOT NULL THEN 1 END
FROM seed;

INSERT INTO matches_match (id, status, version, rules, holes, seconds, rated, voided, invite_code,
                           address_digest, created_at, started_at, finished_at, hole, deal_code,
                           turned, deserted)
SELECT match, 'finished', 1, 'standard', 1, 20, false, false, n, '', day, day, day, 1, %(deal)s,
       16, false
FROM seed WHERE n %% 20 = 0;

INSERT INTO matches_seat (match_id, player_id, game_id, game_ids, scores, place, bot, bot_line,
                          "left", missed, ready, away, done, cards_left)
SELECT match, player, game, jsonb_build_array(game), '[0]', 1, '', '', false, 0, true, false,
       true, 0
FROM seed WHERE match IS NOT NULL;
ANALYZE;
"""


def measure(stack: Stack, games: int) -> None:
    url = stack.postgres.new_database()
    listed = (DATA / "release-2/migrations.sha256").read_text().split()[1::2]
    released = {file.parts[0]: file.stem for file in map(Path, listed)}
    values = {"deal": DEAL.code, "line": CLEAR}
    with (
        tempfile.TemporaryDirectory(prefix="golf-bench-") as folder,
        psycopg.connect(url, autocommit=True, cursor_factory=psycopg.ClientCursor) as database,
    ):
        server = Server(Path(folder), DATABASE_URL=url)
        server.shell(MIGRATE.format(targets=list(released.items())))
        database.execute(FILL, values | {"games": games, "players": games // GAMES_EACH})

        began = time.monotonic()
        server.shell(MIGRATE.format(targets=[]))
        console.print(f"The migrations of {games:,} games take {time.monotonic() - began:.0f} s.")
        astray = "SELECT count(*) FROM golf_game WHERE hole_id IS NULL"
        if database.execute(astray).fetchall() != [(0,)]:
            raise RuntimeError("The upgrade left a game without its hole.")
