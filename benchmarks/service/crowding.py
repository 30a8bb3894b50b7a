"""What hints and reviews, asked for without pause, do to the latency of a submission."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from threading import Event

from benchmarks.service.client import Answer, Call, Client, each_client, percentile_ms, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.seeding import Seeded, seed, unsent_scores
from benchmarks.service.stack import Stack, peak_megabytes
from golf import engine

BATCH = 400
DEALS_A_ROUND = 200
# How many clients ask, and whether their questions are new or have stored answers.
CROWDS = ((4, "new"), (16, "new"), (64, "new"), (64, "stored"))


def measure(stack: Stack, rounds: int) -> None:
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    with stack.server() as server:
        seeded = seed(server, 10_000, deal)
        new, scores = _questions(seeded, rounds), _scores(seeded, rounds * (1 + len(CROWDS)))
        stored = list(islice(new, 30))
        send_all(server.port, stored, 200)
        questions = {"new": new, "stored": cycle(stored)}
        alone: list[Answer] = []
        submitted: dict[tuple[int, str], list[Answer]] = defaultdict(list)
        statuses: dict[tuple[int, str], Counter[int]] = defaultdict(Counter)
        for _ in range(rounds):
            alone += send_all(server.port, next(scores), 201)
            for size, kind in CROWDS:
                answers, got = _submit_in_a_crowd(server.port, next(scores), questions[kind], size)
                submitted[size, kind] += answers
                statuses[size, kind].update(got)
        megabytes = peak_megabytes(server)

    p99_alone = percentile_ms(alone, 99)
    console.print(f"\nA submission's p99 is {p99_alone:.1f} ms with nobody asking the solver.")
    for size, kind in CROWDS:
        crowd = f"{size} clients asking {kind} questions"
        p99 = percentile_ms(submitted[size, kind], 99)
        console.print(f"With {crowd} it is {p99:.1f} ms; they got {dict(statuses[size, kind])}.")
        at_most(f"submission p99 with {crowd}, against none", p99 / p99_alone, 3)
    at_most("web process in a crowd", megabytes, 150, " MB")


def _submit_in_a_crowd(
    port: int, scores: list[Call], questions: Iterator[Call], crowd: int
) -> tuple[list[Answer], list[int]]:
    done = Event()

    def ask(client: Client, number: int) -> Iterator[int]:
        for question in questions:
            while (status := client.send(question).status) == 503 and not done.is_set():
                yield status
            yield status
            if done.is_set():
                return
        raise RuntimeError("The crowd ran out of questions.")

    with ThreadPoolExecutor(1) as background:
        asked = background.submit(each_client, port, crowd, ask)
        try:
            submitted = send_all(port, scores, 201)
        finally:
            done.set()
        return submitted, asked.result()


def _questions(seeded: Seeded, rounds: int) -> Iterator[Call]:
    """Hints and reviews of positions that no cache has seen."""
    port, token = seeded.server.port, seeded.ranked_token(0)
    start = Call("POST", "/games", token, {"mode": "practice", "shuffle": "plain"})
    scores, questions = [], []
    for game in (answer.json for answer in send_all(port, [start] * DEALS_A_ROUND * rounds, 201)):
        position, line = engine.replay(engine.Deal.from_json(game["deal"]), engine.STANDARD), ""
        while legal := position.legal_moves:
            position, line = position.play(legal[0]), line + legal[0]
        path = f"/games/{game['id']}"
        scores.append(Call("POST", f"{path}/score", token, {"moves": line}))
        questions += [Call("POST", f"{path}/hint", token, {"moves": line[:n]}) for n in (0, 5)]
        questions.append(Call("GET", f"{path}/review", token))
    send_all(port, scores, 201)
    return iter(questions)


def _scores(seeded: Seeded, batches: int) -> Iterator[list[Call]]:
    calls = unsent_scores(seeded, batches * BATCH)
    return iter([calls[start : start + BATCH] for start in range(0, len(calls), BATCH)])
