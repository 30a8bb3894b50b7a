"""The CPU cost of a rated player's page, against the number of rated players."""

import hashlib
from uuid import UUID

import psycopg

from benchmarks.service.client import Call, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.stack import Stack
from tests.support.server import Server

SMALL = 10_000
BATCH, ROUNDS = 100, 6

# The ratings lie in a bell around 1500.
SEED = """
SET session_replication_role = replica;  -- The rows refer to each other by construction.
CREATE TEMPORARY TABLE seed AS
SELECT copy.* FROM accounts_player AS model, generate_series(1, %(players)s) AS n,
concat('seed', n) AS name, jsonb_populate_record(model, jsonb_build_object(
    'id', md5('player' || n), 'username', name, 'name_key', name, 'name_shape', name
)) AS copy;
INSERT INTO accounts_player TABLE seed;
INSERT INTO leaderboards_entry (board, player_id, sort_key, achieved_at, days)
SELECT 'match:all', id, -900 - 400 * (random() + random() + random()), now(), 20 FROM seed;
"""

COUNT = """
from django.db.models import Count
from leaderboards import counts

rows = Entry.objects.values_list("board", "sort_key").annotate(Count("pk"))
counts.change({(board, key): players for board, key, players in rows})
"""


def measure(stack: Stack, players: int) -> None:
    with stack.server() as small, stack.server() as large:
        sizes = [(small, SMALL), (large, players)]
        for server, size in sizes:
            _seed(server, size)
            _cpu_ms(stack, server, size, ROUNDS)  # A warm-up.
        # The servers take short turns, so that a slow spell of the machine falls on both alike.
        turns = [[_cpu_ms(stack, *each, turn) for each in sizes] for turn in range(ROUNDS)]
    few, many = (sum(costs) / ROUNDS for costs in zip(*turns, strict=True))
    console.print(f"A player's page: {few:.1f} ms with {SMALL:,} ratings, {many:.1f} ms with more")
    at_most(f"a player's page with {players:,} ratings, against {SMALL:,}", many / few, 1.2)


def _seed(server: Server, players: int) -> None:
    send_all(server.port, [Call("POST", "/accounts")], 201)
    url = server.environment["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True, cursor_factory=psycopg.ClientCursor) as database:
        database.execute(SEED, {"players": players})
        server.shell(COUNT)
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")


def _cpu_ms(stack: Stack, server: Server, players: int, turn: int) -> float:
    """No page is asked for twice, so none comes from a cache."""
    numbers = [1 + n * players // SMALL for n in range(turn * BATCH, (turn + 1) * BATCH)]
    ids = [
        UUID(bytes=hashlib.md5(b"player%d" % n, usedforsecurity=False).digest()) for n in numbers
    ]
    before = stack.cpu_seconds(server)
    pages = send_all(server.port, [Call("GET", f"/players/{each}") for each in ids], 200)
    spent = stack.cpu_seconds(server) - before
    if max(page.json["rating"]["rank"] for page in pages) < players / 2:
        raise RuntimeError("The ranks do not cover the seeded players.")
    return 1000 * spent / BATCH
