"""What a season's page costs, and what voiding a crowded hole does to those who are playing."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date, timedelta
from itertools import count

from rich.table import Table

from benchmarks.service.client import Answer, Call, Client, each_client, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.routes import BOARD, SMALL, Meter
from benchmarks.service.seeding import NEWCOMERS, Seeded, seed
from benchmarks.service.stack import Stack
from golf import engine

ROUNDS, BATCH = 8, 100
PERIODS = ("today", "week", "month", "all")
PAGES = {"top 50 with a token": "limit=50", "around me": "around=me&limit=11"}
SUBMITTERS, SECONDS_BETWEEN_SCORES = 2, 0.1

# Everyone on today's board has also played one other day, and has totals as if they had played up
# to a full week, month and year. One earlier month stands for the rest of that year.
SEASONS = """
SET session_replication_role = replica;
SET synchronous_commit = off;
CREATE TEMP TABLE played AS
SELECT player_id, game_id, sort_key, achieved_at, 2 * greatest(1, 15 - sort_key) AS both_days,
       (hashtext(game_id::text) & 65535) / 65535.0 AS keenness
FROM leaderboards_entry ORDER BY player_id;

INSERT INTO leaderboards_entry (board, player_id, sort_key, achieved_at, game_id, days,
                                month_points)
SELECT board, player_id, key, achieved_at, game, days, month_points FROM played, LATERAL (VALUES
    (%(other_day)s, sort_key, game_id, NULL, NULL),
    (%(week)s, -both_days - (keenness * 60)::int, NULL, 5, NULL),
    (%(month)s, -both_days - (keenness * 360)::int, NULL, 20, both_days),
    ('daily:2000-01', -300, NULL, 31, 1 + (keenness * 5400)::int),
    ('daily:all', -both_days - 1 - (keenness * 5400)::int, NULL, 365, NULL)
) AS entries (board, key, game, days, month_points);

TRUNCATE leaderboards_scorecount;
INSERT INTO leaderboards_scorecount (board, sort_key, players)
SELECT board, sort_key, count(*) FROM leaderboards_entry GROUP BY board, sort_key;
INSERT INTO leaderboards_scorecount (board, sort_key, players)
SELECT 'daily:all/bands', floor(sort_key / 50.0) * 50, sum(players) FROM leaderboards_scorecount
WHERE board = 'daily:all' GROUP BY 2;
"""

# What the admin's Void does to the boards, and then what the schedule does.
VOID = """
import time; from leaderboards import moderation, tasks
started = time.monotonic()
moderation.set_withdrawn({board!r}, True)
while Recount.objects.exists():
    time.sleep(5)
    tasks.recount_seasons()
print(time.monotonic() - started)
"""

# Without the other day, each player's week is just what today earns them.
WRONG_WEEKS = """
SELECT count(*) FROM leaderboards_entry day
LEFT JOIN leaderboards_entry week ON week.player_id = day.player_id AND week.board = %(week)s
WHERE day.board = %(today)s AND week.sort_key IS DISTINCT FROM -greatest(1, 15 - day.sort_key)
"""


def measure(stack: Stack, entries: int) -> None:
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    with stack.server() as small_server, stack.server() as large_server:
        small, large = seed(small_server, SMALL, deal), seed(large_server, entries, deal)
        meters = Meter(stack, small), Meter(stack, large)
        _add_seasons(small)
        boards = _add_seasons(large)
        _measure_pages(*meters)
        _measure_voiding(large, boards)


def _add_seasons(seeded: Seeded) -> dict[str, str]:
    """Returns the names of the boards."""
    [board] = send_all(seeded.server.port, [Call("GET", BOARD)], 200)
    today = date.fromisoformat(board.json["period"])
    neighbours = (today - timedelta(days=1), today + timedelta(days=1))
    other_day = max(
        neighbours, key=lambda day: (f"{day:%V}" == f"{today:%V}", day.month == today.month)
    )
    labels = {
        "today": today,
        "other_day": other_day,
        "week": f"{today:%G-W%V}",
        "month": f"{today:%Y-%m}",
    }
    boards = {name: f"daily:{label}" for name, label in labels.items()}
    with seeded.connect() as connection:
        connection.execute(SEASONS, boards)
        connection.execute("VACUUM ANALYZE")
        connection.execute("CHECKPOINT")
    return boards


def _measure_pages(small: Meter, large: Meter) -> None:
    for number in range(ROUNDS + 1):
        for meter in (small, large):
            tokens = [meter.seeded.ranked_token(number * BATCH + each) for each in range(BATCH)]
            for page, query in PAGES.items():
                for period in PERIODS:
                    path = f"{BOARD}?period={period}&{query}"
                    meter.run(f"{period}, {page}", 200, [Call("GET", path, t) for t in tokens])
            if number == 0:  # A warm-up.
                meter.costs.clear()

    table = Table("page", "CPU ms", f"at {SMALL:,}", title=f"With {large.seeded.entries:,} players")
    for name, cost in large.costs.items():
        table.add_row(name, f"{cost.cpu_ms:.2f}", f"{small.costs[name].cpu_ms:.2f}")
    console.print(table)
    for page in PAGES:
        for name in (f"{period}, {page}" for period in PERIODS[1:]):
            cpu_ms = large.costs[name].cpu_ms
            at_most(f"{name}, against a day's", cpu_ms / large.costs[f"today, {page}"].cpu_ms, 1.5)
            at_most(f"{name}, large against small", cpu_ms / small.costs[name].cpu_ms, 1.2)


def _measure_voiding(seeded: Seeded, boards: dict[str, str]) -> None:
    with ThreadPoolExecutor(1) as background:
        voiding = background.submit(seeded.server.shell, VOID.format(board=boards["other_day"]))
        answers = each_client(
            seeded.server.port,
            SUBMITTERS,
            lambda client, number: _submit_until(voiding, seeded, client, number),
        )
    slowest = max(answer.seconds for answer in answers)
    at_most(f"the slowest of {len(answers):,} submissions during a void", slowest, 1, " s")
    at_most("submissions that failed", sum(answer.status != 201 for answer in answers), 0)
    at_most(f"recounting {seeded.entries:,} players' seasons", float(voiding.result()), 600, " s")
    with seeded.connect() as connection:
        [(wrong,)] = connection.execute(WRONG_WEEKS, boards).fetchall()
    at_most("wrong weeks afterwards", int(str(wrong)), 0)


def _submit_until(
    done: Future[str], seeded: Seeded, client: Client, first: int
) -> Iterator[Answer]:
    """Newcomers and players who are being recounted take turns to clear the hole."""
    best_line = next(iter(seeded.lines.values()))
    for number in count(first, SUBMITTERS):
        for token in (seeded.newcomer_token(number % NEWCOMERS), seeded.ranked_token(number)):
            game = client.send(Call("POST", "/daily/today/games", token)).json
            yield client.send(
                Call("POST", f"/games/{game['id']}/score", token, {"moves": best_line})
            )
            time.sleep(SECONDS_BETWEEN_SCORES)
        if done.done():
            return
