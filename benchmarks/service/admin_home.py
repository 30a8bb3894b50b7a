"""The admin's home page with many players, and the counting behind its charts."""

import statistics
import time

import psycopg
import requests

from benchmarks.service import report
from benchmarks.service.stack import Stack
from tests.support.server import Server

REQUESTS = 30

SIGN_IN = """
from django.test import Client

client = Client()
client.force_login(Player.objects.create(username="boss", is_staff=True, is_superuser=True))
print(client.session.session_key)
"""

# Players join evenly over 35 days. Each plays that day, and one in three again eight days later.
SEED = """
SET session_replication_role = replica;  -- The rows refer to each other by construction.
INSERT INTO accounts_player (id, username, name_key, name_shape, password, email, guest, banned,
                             is_staff, is_superuser, joined_at)
SELECT md5('player' || n)::uuid, 'seed' || n, 'seed' || n, 'seed' || n, '!', '', true, false,
       false, false, now() - n * (interval '35 days' / %(players)s)
FROM generate_series(1, %(players)s) AS n;

INSERT INTO golf_game (id, player_id, mode, rules, deal, moves, version, started_at, cleared,
                       voided, damaged)
SELECT gen_random_uuid(), id, 'easy', 'standard', '', 'D', 1, joined_at + later, false, false, false
FROM accounts_player, unnest(ARRAY[interval '0', interval '8 days']) AS later
WHERE joined_at + later < now() AND (later = '0' OR hashtext(username) %% 3 = 0);
"""

COUNT = """
import time
from staff.activity import count_recent_days

for run in "The first count, of 35 days", "A later count":
    start = time.monotonic()
    count_recent_days()
    print(f"{run}: {time.monotonic() - start:.2f} s")
"""


def measure(stack: Stack, players: int) -> None:
    with stack.server() as server:
        session = server.shell(SIGN_IN).strip()
        empty = _median_ms(server, session)
        url = server.environment["DATABASE_URL"]
        with psycopg.connect(url, autocommit=True, cursor_factory=psycopg.ClientCursor) as database:
            database.execute(SEED, {"players": players})
            database.execute("VACUUM ANALYZE")
        report.console.print(server.shell(COUNT).strip())
        full = _median_ms(server, session)
    report.console.print(f"The admin's home: {empty:.0f} ms empty, {full:.0f} ms full")
    what = f"the admin's home with {players:,} players, against none"
    report.at_most(what, full / empty, 1.5, " times")


def _median_ms(server: Server, session: str) -> float:
    times = []
    for _ in range(REQUESTS):
        start = time.monotonic()
        page = requests.get(f"{server.url}/admin/", cookies={"sessionid": session}, timeout=60)
        times.append(1000 * (time.monotonic() - start))
        if "Back after a week" not in page.text:
            raise RuntimeError(f"The home page has no charts: status {page.status_code}.")
    return statistics.median(times)
