"""The morning rush: clients that register, start, submit and read, as fast as they can."""

import itertools
import random
import time
from collections.abc import Iterator

from benchmarks.service.client import Answer, Call, Client, each_client, percentile_ms
from benchmarks.service.report import at_most, console
from benchmarks.service.seeding import lines_by_score
from benchmarks.service.stack import Stack, peak_megabytes
from golf.engine import Deal


def measure(stack: Stack, clients: int, sqlite: bool, seconds: int) -> None:
    acknowledged: dict[str, int] = {}

    def play(client: Client, number: int) -> Iterator[Answer]:
        rng = random.Random(number)
        for visit in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
            account = {"username": f"rush_{number}_{visit}", "password": "fairway-bunker-9"}
            yield (session := client.send(Call("POST", "/accounts", body=account)))
            if session.status != 201:
                continue
            token = session.json["token"]
            yield client.send(Call("GET", "/daily/today"))
            yield (game := client.send(Call("POST", "/daily/today/games", token)))
            if game.status != 201:
                continue
            score, line = rng.choice(
                list(lines_by_score(Deal.from_json(game.json["deal"])).items())
            )
            path = f"/games/{game.json['id']}/score"
            yield (result := client.send(Call("POST", path, token, {"moves": line})))
            if result.status == 201:
                acknowledged[game.json["id"]] = score
            yield client.send(Call("GET", "/leaderboards/daily?around=me&limit=11", token))
            yield client.send(Call("GET", "/leaderboards/daily"))

    name = f"rush of {clients} on {'SQLite' if sqlite else 'PostgreSQL'}"
    with stack.server(workers=1 if sqlite else 2, sqlite=sqlite) as server:
        end = time.monotonic() + seconds
        answers = each_client(server.port, clients, play)
        console.print(
            f"\n{name}: {len(acknowledged):,} players in {seconds} s, "
            f"{len(answers) / seconds:.0f} requests a second, "
            f"median {percentile_ms(answers, 50):.0f} ms, p99 {percentile_ms(answers, 99):.0f} ms"
        )
        at_most(f"{name}, failed requests", sum(answer.status >= 400 for answer in answers), 0)
        at_most(f"{name}, lost scores", len(acknowledged.items() - _board(server.port).items()), 0)
        at_most(f"{name}, 'database is locked'", server.log.count("database is locked"), 0)
        at_most(f"{name}, web process", peak_megabytes(server), 150, " MB")
        console.print(server.manage("audit").strip())  # Raises unless it is clean.


def _board(port: int) -> dict[str, int]:
    """Each ranked game's score, read page by page."""
    client = Client(port)
    token = client.send(Call("POST", "/accounts")).json["token"]
    scores: dict[str, int] = {}
    path = "/leaderboards/daily?limit=200"
    while path:
        page = client.send(Call("GET", path, token)).json
        scores |= {entry["game"]: entry["score"] for entry in page["results"]}
        path = (page["next"] or "").partition("/api/v1")[2]
    return scores
