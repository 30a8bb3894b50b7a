"""The CPU cost of serving and marking a puzzle, against W."""

import random
from collections import defaultdict

from benchmarks.service import report
from benchmarks.service.client import Answer, Call, send_all
from benchmarks.service.seeding import seed
from benchmarks.service.stack import Stack
from golf import engine

PLAYERS, STOCK, VETERAN = 100, 2000, 1000
W = "W: token and INSERT"

# Every player has an analysed game with three puzzles. Veterans have met half the stock.
SEED = f"""
from django.utils import timezone
from golf.coaching.analyses import row_of
from golf.coaching.solver_process import analyse_lines
from golf.engine.themes import Theme
from accounts.tokens import find_token

players = [find_token(token).player_id for token in tokens]
[result] = analyse_lines(code, "standard", [line], False)
games = Game.objects.bulk_create(
    Game(player_id=player, mode="practice", rules="standard", deal=code, moves=line, score=0,
         finished_at=timezone.now())
    for player in players[:{PLAYERS}]
)
Analysis.objects.bulk_create(row_of(game.pk, *result) for game in games)
stored, themes = next(each.puzzle for each in result[1] if each.puzzle).to_json(), list(Theme)
stock = Puzzle.objects.bulk_create(
    Puzzle(theme=themes[n % 5], place=1 + n // 5, stored=stored) for n in range({STOCK})
)
Drill.objects.bulk_create(
    (Drill(player_id=player, puzzle=puzzle, answered=1)
     for player in players[{PLAYERS}:] for puzzle in stock[:{VETERAN}]),
    batch_size=5000,
)
"""
#: A player's first six puzzles, of which the first makes the rows for their game's three.
TURNS = ("own, the first of a game", "own", "own", "stock", "stock", "stock")


def measure(stack: Stack) -> None:
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    own_deal = engine.Deal.shuffled(random.Random(2))
    with stack.server(GOLF_POOL_SIZE=0) as server:
        seeded = seed(server, 10_000, deal)
        tokens = [seeded.newcomer_token(number) for number in range(PLAYERS + PLAYERS // 5)]
        given = f"tokens, code, line = {tokens!r}, {own_deal.code!r}, {'D' * 16!r}"
        server.shell(given + SEED)
        with seeded.connect() as connection:
            connection.execute("ANALYZE")
        seconds: dict[str, float] = defaultdict(float)
        requests: dict[str, int] = defaultdict(int)

        def run(name: str, status: int, calls: list[Call]) -> list[Answer]:
            before = stack.cpu_seconds(server)
            answers = send_all(server.port, calls, status)
            seconds[name] += stack.cpu_seconds(server) - before
            requests[name] += len(calls)
            return answers

        def practise(kind: str, players: list[str]) -> None:
            asks = [Call("GET", "/puzzles/next", token) for token in players]
            puzzles = run(f"serve: {kind}", 200, asks)
            if {puzzle.json["own"] for puzzle in puzzles} != {kind.startswith("own")}:
                raise RuntimeError(f"The puzzles were not all of this kind: {kind}.")
            answers = [
                Call("POST", f"/puzzles/{puzzle.json['id']}/answers", token, {"moves": ""})
                for puzzle, token in zip(puzzles, players, strict=True)
            ]
            run(f"mark: {kind.partition(',')[0]}", 201, answers)

        write = Call("POST", "/write", None, {"score": 1}, (("Authorization", "Token stock"),))
        send_all(server.port, [write] * PLAYERS, 201)
        practise("stock", tokens[PLAYERS:])
        seconds.clear()  # That was a warm-up.
        requests.clear()
        for kind in TURNS:
            run(W, 201, [write] * PLAYERS)
            practise(kind, tokens[:PLAYERS])
            practise(f"stock, after {VETERAN:,} puzzles", tokens[PLAYERS:])
    cpu = {name: seconds[name] / requests[name] for name in seconds}
    report.console.print(f"W takes {1000 * cpu[W]:.1f} ms of CPU")
    for name in sorted(cpu.keys() - {W}):
        report.at_most(name, cpu[name] / cpu[W], 2, " W")
