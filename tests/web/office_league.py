"""A course on which an office of 40 has played a league, and is in the middle of two knock-outs."""

import json
from contextlib import contextmanager

from tests.support.server import Server
from tests.web.course import MEDAL_DEAL, MEDAL_SOLUTION, Member, widest_name

FIRST_NAMES = ["Ana", "Ben", "Chloé", "Dmitri", "山田", "Fatima", "Gus", "Hana", "Imran", "Jo"]
NAMES = [f"{first} {last}" for last in ("Silva", "Okafor", "Lee", "Novak") for first in FIRST_NAMES]
NAMES[4::10] = ["山田 太郎", "佐藤 花子", "Eve", widest_name()]

# Each day's scores are written straight into games. Ana always clears, and Ben is a stroke behind.
HISTORY = f"""
import json, random, time_machine
from datetime import timedelta
from django.utils import timezone
from accounts.players import register
from competitions import entering, organising
from golf import engine
from leaderboards.clubs import joining, membership

now, day, hour = timezone.now(), timedelta(days=1), timedelta(hours=1)
today, deal, dice = now.date(), engine.Deal.from_code({MEDAL_DEAL.code!r}), random.Random(1)
holes = {{}}
for ago in range(15, -15, -1):
    closes = now + 6 * hour - ago * day
    for mode in ("daily", "medal"):
        holes[ago] = Hole.objects.create(
            mode=mode, date=today - ago * day, number=30 - ago, deal=deal,
            opens_at=closes - day, closes_at=closes, final_at=closes + hour,
            best_score={MEDAL_SOLUTION.best_score}, solution={MEDAL_SOLUTION.moves!r},
        )
with time_machine.travel(now - 15 * day):
    people = {{name: register(username=name) for name in {NAMES!r}}}
    players = [player for player, _ in people.values()]
    club = membership.create_club(players[0], "The Office")

    def set_up(name, format, ago, **plan):
        plan |= {{"name": name, "format": format, "first_day": today - ago * day}}
        return organising.create(players[0], club.pk, **plan)

    league = set_up("Winter League", "league", 14, days=10, best_days=7, note="Lunch is on us.")
    top = {{"competition": league.pk, "top": 8}}
    set_up("Winter Play-offs", "knockout", 3, days=2, qualifiers=top)
    entered = [league, set_up("Open Cup", "knockout", 1), set_up("Marathon", "league", 9, days=30)]
    for player in players:
        joining.join(player, club.invite_code)
        for competition in entered:
            entering.enter(player, competition.pk)
Game.objects.bulk_create(
    Game(
        player=player, mode="medal", rules="standard", deal=deal, hole=hole, date=hole.date,
        ranked_on=hole.date, started_at=hole.opens_at + hour, finished_at=hole.opens_at + hour,
        score=number if number < 2 else dice.randint(2, 14),
    )
    for ago, hole in holes.items() if 0 < ago < 15
    for number, player in enumerate(players) if number < 2 or dice.random() < 0.8
)
Suspicion.objects.create(
    player=players[1], evidence=15, holes=9, first_day=today - 9 * day, last_day=today - day,
    flagged_at=now,
)
print(json.dumps({{name: [str(player.pk), token] for name, (player, token) in people.items()}}))
"""


@contextmanager
def open_office_course(folder):
    """Yields the server, and its members in the order of `NAMES`."""
    server = Server(folder)
    server.manage("migrate")
    people = json.loads(server.shell(HISTORY).splitlines()[-1])
    sessions = [
        {"token": token, "player": {"id": id, "username": name, "guest": True}}
        for name, (id, token) in people.items()
    ]
    with server:
        yield server, [Member(server, session=session) for session in sessions]
