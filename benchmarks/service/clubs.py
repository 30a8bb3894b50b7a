"""The list of clubs, for a player who is in many full ones."""

from benchmarks.service import report
from benchmarks.service.client import Call, send_all
from benchmarks.service.stack import Stack

FEW, MANY, REQUESTS = 10, 50, 20

SEED = f"""
from accounts.tokens import issue_token

names = [f"member{{number}}" for number in range(size + 1)]
players = [Player(username=name, name_key=name, name_shape=name) for name in names]
in_few, *in_all = Player.objects.bulk_create(players)
for number in range({MANY}):
    club = Club.objects.create(name=f"Club {{number}}", invite_code=str(number))
    members = [*in_all[:-1], in_few] if number < {FEW} else in_all
    Membership.objects.bulk_create(Membership(club=club, player=player) for player in members)
print(issue_token(in_few), issue_token(in_all[0]))
"""


def measure(stack: Stack, members: int) -> None:
    with stack.server() as server:
        printed = server.shell(f"size = {members}{SEED}")
        tokens = dict(zip((FEW, MANY), printed.split(), strict=True))
        send_all(server.port, [Call("GET", "/clubs", tokens[FEW])], 200)
        cpu_ms = {}
        for clubs, token in tokens.items():
            before = stack.cpu_seconds(server)
            send_all(server.port, [Call("GET", "/clubs", token)] * REQUESTS, 200, clients=1)
            cpu_ms[clubs] = 1000 * (stack.cpu_seconds(server) - before) / REQUESTS
            report.console.print(f"GET /clubs in {clubs} clubs: {cpu_ms[clubs]:.0f} ms of CPU")
    what = f"a page of clubs for a member of {MANY}, against {FEW}"
    report.at_most(what, cpu_ms[MANY] / cpu_ms[FEW], 1.5, " times")
