"""What it costs to audit, export, ban and delete a player who has ten years of games."""

import time

from benchmarks.service.client import Call, send_all
from benchmarks.service.report import at_most, console
from benchmarks.service.stack import Stack, peak_megabytes
from tests.support.server import Server

EXPORTS_AT_ONCE = 4
BAN = """
import time; from profiles.banning import set_banned
player, started = Player.objects.get(pk={player!r}), time.perf_counter()
set_banned(player, True)
print(time.perf_counter() - started)
set_banned(player, False)
"""
AUDIT = """
import io, time; from django.core.management import call_command
started = time.perf_counter()
call_command("audit", rebuild=True, stdout=io.StringIO())
print(time.perf_counter() - started)
"""


def measure(stack: Stack, games: int) -> None:
    for database in ("SQLite", "PostgreSQL"):
        with stack.server(sqlite=database == "SQLite") as server:
            _measure(server, games, f"{games:,} games on {database}")


def _measure(server: Server, games: int, record: str) -> None:
    token, player = server.shell(
        f"from benchmarks.service.veteran_record import write_record; write_record({games})"
    ).split()

    console.print(f"The audit of {record} takes {float(server.shell(AUDIT)):.1f} s.")

    started = time.perf_counter()
    exports = send_all(server.port, [Call("GET", "/me/export", token)] * EXPORTS_AT_ONCE, 200)
    seconds, exported = time.perf_counter() - started, len(exports[0].json["games"])
    if exported < games:
        raise RuntimeError(f"The export has {exported} of {games} games.")
    size = len(exports[0].content) / 1e6
    console.print(f"{EXPORTS_AT_ONCE} exports of {size:.0f} MB at once took {seconds:.1f} s.")
    at_most(f"web process after exporting {record}", peak_megabytes(server), 150, " MB")

    at_most(f"a ban with {record}", float(server.shell(BAN.format(player=player))), 1, " s")
    [deletion] = send_all(server.port, [Call("DELETE", "/me", token)], 204)
    at_most(f"deletion with {record}", deletion.seconds, 1, " s")
