"""The CPU cost of each hot route, against the baselines and against the board's size."""

import random
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from rich.table import Table

from benchmarks.service.client import Answer, Call, percentile_ms, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.seeding import Seeded, seed
from benchmarks.service.stack import Stack, peak_megabytes
from golf import engine

SMALL = 10_000
# The routes take short turns, so that a slow spell of the machine falls on all of them alike.
BATCH = 125

BOARD = "/leaderboards/daily"
C, W = "C: a constant", "W: token and INSERT"
HOLE, TOP, AROUND = "today's hole", "top 50", "around me, 11 rows"
START, SUBMIT, LAST = "start a game", "submit a score", "last page, with a token"
OWN_TOP = "top 50, with a token"
TARGETS = {
    HOLE: (0.5, C),
    TOP: (0.5, C),
    OWN_TOP: (1.0, W),
    AROUND: (1.0, W),
    START: (1.2, W),
    SUBMIT: (2.0, W),
}
ADMIN_LISTS = ("accounts/player", "golf/game", "leaderboards/entry", "daily/hole")


@dataclass
class Cost:
    answers: list[Answer] = field(default_factory=list)
    cpu_seconds: float = 0
    seconds: float = 0

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / len(self.answers)


class Meter:
    """Runs the routes against one seeded server and adds up what each costs."""

    def __init__(self, stack: Stack, seeded: Seeded) -> None:
        self.stack, self.seeded, self.port = stack, seeded, seeded.server.port
        self.costs: dict[str, Cost] = defaultdict(Cost)
        self.last_page = _last_page(seeded)
        self.cookie = _admin_cookie(seeded)

    def round(self, number: int) -> None:
        players = range(number * BATCH, (number + 1) * BATCH)
        ranked = [self.seeded.ranked_token(player) for player in players]
        newcomers = [self.seeded.newcomer_token(player) for player in players]
        lines = random.Random(number).choices(list(self.seeded.lines.values()), k=BATCH)
        stock_token = (("Authorization", "Token stock"),)

        self.run(C, 200, [Call("GET", "/constant")] * 2 * BATCH)
        etag = str(self.run(HOLE, 200, [Call("GET", "/daily/today")] * 2 * BATCH)[0].etag)
        known = Call("GET", "/daily/today", headers=(("If-None-Match", etag),))
        self.run(f"{HOLE}, ETag (304)", 304, [known] * 2 * BATCH)
        self.run(TOP, 200, [Call("GET", BOARD)] * 2 * BATCH)
        self.run(W, 201, [Call("POST", "/write", None, {"score": 1}, stock_token)] * BATCH)
        self.run(AROUND, 200, [Call("GET", f"{BOARD}?around=me&limit=11", t) for t in ranked])
        games = self.run(START, 201, [Call("POST", "/daily/today/games", t) for t in newcomers])
        scores = [
            Call("POST", f"/games/{game.json['id']}/score", token, {"moves": line})
            for game, token, line in zip(games, newcomers, lines, strict=True)
        ]
        self.run(SUBMIT, 201, scores)
        self.run(OWN_TOP, 200, [Call("GET", BOARD, token) for token in ranked])
        self.run(LAST, 200, [Call("GET", self.last_page, token) for token in ranked])
        lists = [Call("GET", f"/admin/{name}/", headers=self.cookie) for name in ADMIN_LISTS]
        self.run("admin lists", 200, lists * 2)

    def run(self, name: str, status: int, calls: list[Call]) -> list[Answer]:
        cost, server = self.costs[name], self.seeded.server
        cpu, started = self.stack.cpu_seconds(server), time.perf_counter()
        answers = send_all(self.port, calls, status)
        cost.seconds += time.perf_counter() - started
        cost.cpu_seconds += self.stack.cpu_seconds(server) - cpu
        cost.answers += [answer._replace(content=b"") for answer in answers]
        return answers


def measure(stack: Stack, entries: int, rounds: int) -> None:
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    with stack.server() as small_server, stack.server() as large_server:
        small = Meter(stack, seed(small_server, SMALL, deal))
        large = Meter(stack, seed(large_server, entries, deal))
        for number in range(rounds + 1):
            for meter in (small, large):
                meter.round(number)
                if number == 0:  # A warm-up.
                    meter.costs.clear()
        _report(small.costs, large.costs, entries)
        for meter in (small, large):
            what = f"web process with {meter.seeded.entries:,} entries"
            at_most(what, peak_megabytes(meter.seeded.server), 150, " MB")
        at_most("wrong ranks in the first answer after a restart", _restart(large.seeded), 0)


def _report(small: dict[str, Cost], large: dict[str, Cost], entries: int) -> None:
    columns = ("CPU ms", f"at {SMALL:,}", "ratio", "a second", "median ms", "p99 ms")
    table = Table("request", *columns, title=f"With {entries:,} entries")
    for name, cost in large.items():
        figures = (
            *(cost.cpu_ms, small[name].cpu_ms, cost.cpu_ms / small[name].cpu_ms),
            len(cost.answers) / cost.seconds,
            *(percentile_ms(cost.answers, percent) for percent in (50, 99)),
        )
        table.add_row(name, *(f"{figure:.{2 if figure < 100 else 0}f}" for figure in figures))
    console.print(table)
    for name, (times, baseline) in TARGETS.items():
        ratio = max(costs[name].cpu_ms / costs[baseline].cpu_ms for costs in (small, large))
        at_most(f"{name}, at the worse size", ratio, times, f" {baseline[0]}")
    for name in (*TARGETS, LAST):
        at_most(f"{name}, large against small", large[name].cpu_ms / small[name].cpu_ms, 1.2)


def _last_page(seeded: Seeded) -> str:
    """The `next` URL that a client would reach after paging to the last 50 rows."""
    url = seeded.server.shell(
        "from django.test import RequestFactory; from api.cursors import next_url\n"
        "from rest_framework.request import Request\n"
        "order = ['sort_key', 'achieved_at', 'player_id']\n"
        "e = Entry.objects.exclude(game=None).order_by(*(f'-{name}' for name in order))[50]\n"
        f"request = Request(RequestFactory().get({BOARD!r}, HTTP_HOST='localhost'))\n"
        "print(next_url(request, e.board, [getattr(e, name) for name in order]))"
    )
    return f"{BOARD}?{urlsplit(url.strip()).query}"


def _admin_cookie(seeded: Seeded) -> tuple[tuple[str, str]]:
    key = seeded.server.shell(
        "from django.test import Client; client = Client()\n"
        "client.force_login(Player.objects.create_superuser('operator'))\n"
        "print(client.session.session_key)"
    )
    return (("Cookie", f"sessionid={key.strip()}"),)


def _restart(seeded: Seeded) -> int:
    seeded.server.kill()
    seeded.server.start()
    call = Call("GET", f"{BOARD}?around=me&limit=3", seeded.ranked_token(1))
    [answer] = send_all(seeded.server.port, [call], 200)
    ahead = "SELECT count(*) + 1 FROM leaderboards_entry WHERE board = %s AND sort_key < %s"
    board = f"daily:{answer.json['period']}"
    with seeded.connect() as connection:
        return sum(
            connection.execute(ahead, [board, entry["score"]]).fetchone() != (entry["rank"],)
            for entry in (answer.json["me"], *answer.json["results"])
        )
