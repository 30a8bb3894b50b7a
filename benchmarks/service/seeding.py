"""Filling today's board with players, their games and their entries, straight in SQL."""

from dataclasses import dataclass
from functools import cache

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

    def connect(self) -> psycopg.Connection[tuple[object, ...]]:
        url = self.server.environment["DATABASE_URL"]
        return psycopg.connect(url, autocommit=True, cursor_factory=psycopg.ClientCursor)


# Three players in ten are tied at the best score; the others are spread over the rest.
SEED = """
SET session_replication_role = replica;  -- The rows refer to each other by construction.
SET synchronous_commit = off;
CREATE TEMP TABLE seed AS
SELECT n, md5('player' || n)::uuid AS player, md5('game' || n)::uuid AS game,
       now() - (n * interval '1 hour') / %(entries)s AS at,
       CASE WHEN (hashint4(n) & 65535) %% 10 < 3 THEN 1
            ELSE 2 + (hashint4(-n) & 65535) %% (cardinality(%(scores)s::int[]) - 1) END AS pick
FROM generate_series(0, %(entries)s + %(newcomers)s - 1) AS n;

INSERT INTO accounts_player (id, username, name_key, name_shape, password, email, guest, banned,
                             is_staff, is_superuser, joined_at)
SELECT player, 'seed' || n, 'seed' || n, 'seed' || n, '!', '', true, false, false, false, at
FROM seed;

INSERT INTO accounts_token (digest, player_id, created_at)
SELECT encode(sha256(('token' || n)::bytea), 'hex'), player, at FROM seed;

INSERT INTO golf_game (id, player_id, mode, rules, deal, moves, version, date, final_at, started_at,
                       finished_at, score, cleared, ranked_on, voided, damaged)
SELECT game, player, 'daily', 'standard', deal, (%(lines)s::text[])[pick], 1, date, final_at, at,
       at, (%(scores)s::int[])[pick], (%(scores)s::int[])[pick] <= 0, date, false, false
FROM seed, daily_hole WHERE n < %(entries)s;

INSERT INTO leaderboards_entry (board, player_id, sort_key, achieved_at, game_id)
SELECT 'daily:' || date, player_id, score, finished_at, id FROM golf_game;

INSERT INTO leaderboards_scorecount (board, sort_key, players)
SELECT board, sort_key, count(*) FROM leaderboards_entry GROUP BY board, sort_key;

INSERT INTO authtoken_token (key, user_id, created) SELECT 'stock', player, at FROM seed LIMIT 1;
"""


def seed(server: Server, entries: int, deal: engine.Deal) -> Seeded:
    server.shell(
        "from daily.schedule import add_hole; from golf import calendar, engine, modes\n"
        "from django.utils.timezone import now\n"
        f"deal = engine.Deal.from_code({deal.code!r})\n"
        "add_hole(modes.DAILY, calendar.date_at(now()), deal, engine.solve(deal, engine.STANDARD))"
    )
    lines = lines_by_score(deal)
    seeded = Seeded(server, entries, lines)
    values = {"scores": list(lines), "lines": list(lines.values())}
    with seeded.connect() as connection:
        connection.execute(SEED, {"entries": entries, "newcomers": NEWCOMERS, **values})
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
    [board] = send_all(server.port, [Call("GET", "/leaderboards/daily")], 200)
    if board.json["players"] != entries:
        raise RuntimeError(f"Seeded {entries} entries, but the board has {board.json['players']}.")
    return seeded
