"""Filling today's board with players, their games and their entries, straight in SQL."""

import hashlib
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from uuid import UUID

import psycopg

from benchmarks.service.client import Call, send_all
from golf import engine
from tests.support.server import Server

NEWCOMERS = 10_000
"""Players with a token and no game yet."""
RANKED_TOKENS = 5_000
"""How many of the ranked players make requests."""


@cache
def lines_by_score(deal: engine.Deal) -> dict[int, str]:
    """Finished lines, best first, made by leaving the solver's line at each point."""
    best, lines = engine.solve(deal, engine.STANDARD).moves, {}
    for length in range(len(best) + 1):
        line = best[:length]
        while legal := engine.replay(deal, engine.STANDARD, line).legal_moves:
            line += legal[-1]
        lines[engine.replay(deal, engine.STANDARD, line).strokes] = line
    return dict(sorted(lines.items()))


@dataclass(frozen=True)
class Seeded:
    server: Server
    entries: int
    lines: dict[int, str]

    def ranked_token(self, number: int) -> str:
        """Scattered, so that successive requests land far apart on the board."""
        return f"token{number * 1999 % RANKED_TOKENS * (self.entries // RANKED_TOKENS)}"

    def newcomer_token(self, number: int) -> str:
        return f"token{self.entries + number}"

    def newcomer_id(self, number: int) -> str:
        return str(UUID(hashlib.md5(f"player{self.entries + number}".encode()).hexdigest()))

    def connect(self) -> psycopg.Connection[tuple[object, ...]]:
        url = self.server.environment["DATABASE_URL"]
        return psycopg.connect(url, autocommit=True, cursor_factory=psycopg.ClientCursor)


# Three players in ten are tied at the best score; the others are spread over the rest.
PEOPLE = """
CREATE UNLOGGED TABLE seed AS
SELECT n, md5('player' || n)::uuid AS player, md5('game' || n)::uuid AS game, at,
       (%(scores)s::int[])[pick] AS score, (%(lines)s::text[])[pick] AS line,
       n < %(entries)s AS has_played
FROM generate_series(0, %(entries)s + %(newcomers)s - 1) AS n, LATERAL (
    SELECT now() - (n * interval '1 hour') / %(entries)s AS at,
           CASE WHEN (hashint4(n) & 65535) %% 10 < 3 THEN 1
           ELSE 2 + (hashint4(-n) & 65535) %% (cardinality(%(scores)s::int[]) - 1) END AS pick
) AS drawn
"""

# Each table is filled with copies of a row that the service wrote, with these columns changed.
NAMES = dict.fromkeys(("username", "name_key", "name_shape"), "'seed' || n")
COLUMNS = {
    "golf_game": {
        "id": "game",
        "player_id": "player",
        "moves": "line",
        "started_at": "at",
        "finished_at": "at",
        "score": "seed.score",
        "cleared": "seed.score <= 0",
    },
    "accounts_player": {"id": "player", "joined_at": "at", "guest": "false", **NAMES},
    "leaderboards_entry": {
        "id": "n + 1000000000",
        "player_id": "player",
        "game_id": "game",
        "sort_key": "seed.score",
        "achieved_at": "at",
    },
    "accounts_token": {
        "digest": "encode(sha256(('token' || n)::bytea), 'hex')",
        "player_id": "player",
    },
}

FINISH = """
DROP TABLE seed;
TRUNCATE leaderboards_scorecount;
INSERT INTO leaderboards_scorecount (board, sort_key, players)
SELECT board, sort_key, count(*) FROM leaderboards_entry GROUP BY board, sort_key;
INSERT INTO authtoken_token (key, user_id, created)
SELECT 'stock', id, joined_at FROM accounts_player LIMIT 1;
"""


def seed(server: Server, entries: int, deal: engine.Deal) -> Seeded:
    server.shell(
        "from daily.schedule import add_hole; from golf import calendar, engine, modes\n"
        f"deal = engine.Deal.from_code({deal.code!r})\n"
        "add_hole(modes.DAILY, calendar.today(), deal, engine.solve(deal, engine.STANDARD))"
    )
    lines = lines_by_score(deal)
    seeded = Seeded(server, entries, lines)
    [session] = send_all(server.port, [Call("POST", "/accounts")], 201)
    send_all(server.port, _scores_of(seeded, [session.json["token"]]), 201)
    values = {"scores": list(lines), "lines": list(lines.values())}
    with seeded.connect() as connection, ThreadPoolExecutor(len(COLUMNS)) as threads:
        connection.execute("DELETE FROM leaderboards_entry WHERE game_id IS NULL")  # The seasons.
        connection.execute(PEOPLE, {"entries": entries, "newcomers": NEWCOMERS, **values})
        list(threads.map(partial(_fill, seeded), COLUMNS))
        connection.execute(FINISH)
        connection.execute("CHECKPOINT")
    [board] = send_all(server.port, [Call("GET", "/leaderboards/daily")], 200)
    if board.json["players"] != entries:
        raise RuntimeError(f"Seeded {entries} entries, but the board has {board.json['players']}.")
    return seeded


def _fill(seeded: Seeded, table: str) -> None:
    with seeded.connect() as connection:
        names = [column.name for column in connection.execute(f"TABLE {table}").description or ()]
        values = ", ".join(COLUMNS[table].get(name, f'model."{name}"') for name in names)
        connection.execute(f"""
            SET session_replication_role = replica;  -- Check no foreign keys.
            SET synchronous_commit = off;
            SET maintenance_work_mem = '256MB';
            -- Building an index afterwards is several times quicker than keeping it up row by row.
            UPDATE pg_index SET indisready = false, indisvalid = false
            WHERE indrelid = '{table}'::regclass;
        """)
        connection.execute(f"""
            WITH model AS (DELETE FROM {table} RETURNING *)
            INSERT INTO {table} SELECT {values} FROM model, seed
            WHERE has_played OR {table.startswith("accounts")}
        """)
        connection.execute(f"REINDEX TABLE {table}")
        connection.execute(f"VACUUM ANALYZE {table}")


def unsent_scores(seeded: Seeded, count: int) -> list[Call]:
    """Start a game for each of the first newcomers, and give the calls that would finish them."""
    return _scores_of(seeded, [seeded.newcomer_token(number) for number in range(count)])


def _scores_of(seeded: Seeded, tokens: list[str]) -> list[Call]:
    starts = [Call("POST", "/daily/today/games", token) for token in tokens]
    games = send_all(seeded.server.port, starts, 201)
    lines = random.Random(0).choices(list(seeded.lines.values()), k=len(tokens))
    return [
        Call("POST", f"/games/{game.json['id']}/score", token, {"moves": line})
        for game, token, line in zip(games, tokens, lines, strict=True)
    ]
