"""The CPU cost of each hot route, against the baselines and against the board's size."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from rich.table import Table

from benchmarks.service import visit
from benchmarks.service.client import Answer, Call, Client, each_client, percentile_ms, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.seeding import NEWCOMERS, Seeded, seed
from benchmarks.service.stack import Stack, peak_megabytes
from golf import engine

SMALL = 10_000
# The routes take short turns, so that a slow spell of the machine falls on all of them alike.
BATCH = 125
MEDALS, VISITS = 8, 16

BOARD = "/leaderboards/daily"
C, W = "C: a constant", "W: token and INSERT"
HOLE, TOP, AROUND = "today's hole", "top 50", "around me, 11 rows"
START, SUBMIT, LAST = "start a game", "submit a score", "last page, with a token"
OWN_TOP = "top 50, with a token"
SAVE, TURN, VISIT = "save a move", "turn a card in the Medal", "a whole daily visit"
TARGETS = {
    HOLE: (0.5, C),
    TOP: (0.5, C),
    OWN_TOP: (0.8, W),
    AROUND: (0.8, W),
    START: (0.8, W),
    SAVE: (0.75, W),
    TURN: (0.75, W),
    SUBMIT: (1.5, W),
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
        self.visit = visit.record(seeded)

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
        saves = [
            Call("PUT", f"/games/{game.json['id']}/moves", token, {"moves": line[:20]})
            for game, token, line in zip(games, newcomers, lines, strict=True)
        ]
        self.run(SAVE, 200, saves)
        scores = [
            Call("POST", f"/games/{game.json['id']}/score", token, {"moves": line})
            for game, token, line in zip(games, newcomers, lines, strict=True)
        ]
        self.run(SUBMIT, 201, scores)
        self.run(OWN_TOP, 200, [Call("GET", BOARD, token) for token in ranked])
        self.run(LAST, 200, [Call("GET", self.last_page, token) for token in ranked])
        lists = [Call("GET", f"/admin/{name}/", headers=self.cookie) for name in ADMIN_LISTS]
        self.run("admin lists", 200, lists * 2)
        self._turn_cards(newcomers[:MEDALS])
        self._visit(range(NEWCOMERS // 2 + number * VISITS, NEWCOMERS // 2 + (number + 1) * VISITS))

    def run(self, name: str, status: int, calls: list[Call]) -> list[Answer]:
        with self._metered(name) as cost:
            answers = send_all(self.port, calls, status)
        cost.answers += [answer._replace(content=b"") for answer in answers]
        return answers

    def _turn_cards(self, tokens: list[str]) -> None:
        """The clients divide the players evenly, so each player's turns arrive in order."""
        games = send_all(self.port, [Call("POST", "/medal/today/games", t) for t in tokens], 201)
        turns = [
            Call("PUT", f"/games/{game.json['id']}/moves", token, {"moves": engine.TURN * turned})
            for turned in range(1, 17)
            for game, token in zip(games, tokens, strict=True)
        ]
        self.run(TURN, 200, turns)

    def _visit(self, players: range) -> None:
        def work(client: Client, number: int) -> Iterator[Answer]:
            for player in players[number::4]:
                who = self.seeded.newcomer_token(player), self.seeded.newcomer_id(player)
                seconds = sum(answer.seconds for answer in self.visit.replay(client, *who))
                yield Answer(200, b"", None, seconds)

        with self._metered(VISIT) as cost:
            cost.answers += each_client(self.port, 4, work)
        with self.seeded.connect() as connection:  # No worker runs, so their queue would fill.
            connection.execute("DELETE FROM golf_analysis")

    @contextmanager
    def _metered(self, name: str) -> Iterator[Cost]:
        cost, server = self.costs[name], self.seeded.server
        cpu, started = self.stack.cpu_seconds(server), time.perf_counter()
        yield cost
        cost.seconds += time.perf_counter() - started
        cost.cpu_seconds += self.stack.cpu_seconds(server) - cpu


def measure(stack: Stack, entries: int, rounds: int, against: Path | None) -> None:
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    with ExitStack() as servers:

        def meter_for(size: int, checkout: Path | None = None) -> Meter:
            server = servers.enter_context(stack.server(checkout=checkout, GOLF_POOL_SIZE=0))
            return Meter(stack, seed(server, size, deal))

        small, large = meter_for(SMALL), meter_for(entries)
        others = [meter_for(entries, against)] if against else []
        for number in range(rounds + 1):
            for meter in (small, large, *others):
                meter.round(number)
                if number == 0:  # A warm-up.
                    meter.costs.clear()
        _report(small.costs, large.costs, entries)
        at_most("requests in a daily visit", len(large.visit.calls), 20)
        for other in others:
            _compare(large, other)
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
    for name in (*TARGETS, LAST, VISIT):
        at_most(f"{name}, large against small", large[name].cpu_ms / small[name].cpu_ms, 1.2)


def _compare(ours: Meter, theirs: Meter) -> None:
    table = Table("request", "CPU ms", "the other's", "ratio", title="Against the other checkout")
    for name, cost in ours.costs.items():
        figures = cost.cpu_ms, theirs.costs[name].cpu_ms, cost.cpu_ms / theirs.costs[name].cpu_ms
        table.add_row(name, *(f"{figure:.2f}" for figure in figures))
    console.print(table)
    console.print(f"A visit to the other takes {len(theirs.visit.calls)} requests.")
    at_most(f"{VISIT}, against it", ours.costs[VISIT].cpu_ms / theirs.costs[VISIT].cpu_ms, 0.25)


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
