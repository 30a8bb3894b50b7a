"""A course on which a club has played every day for a fortnight."""

import json
from contextlib import contextmanager

from golf import engine
from tests.support.deals import DEAL, played_out
from tests.support.server import Server
from tests.web.course import MEDAL_DEAL, PAST_DEAL, PAST_SOLUTION, Member

DAYS = 15
TODAYS_DEALS = {"daily": DEAL.code, "medal": MEDAL_DEAL.code}
CUTS = (played_out(PAST_DEAL, line=PAST_SOLUTION.moves[:cut]) for cut in range(40))
LINES = {engine.replay(PAST_DEAL, engine.STANDARD, line).strokes: line for line in CUTS}
SCORES = sorted(LINES)


def strokes_of(name, ago):
    """Ana always beats Ben, who plays on every other day. Cy never plays."""
    if name == "Ana Silva":
        return SCORES[ago % 4]
    return SCORES[4 + ago % 3] if name == "Ben" and ago % 2 else None


NAMES = ["Ana Silva", "Ben", "Cy"]
PLAYED = {
    ago: {name: LINES[score] for name in NAMES if (score := strokes_of(name, ago)) is not None}
    for ago in range(DAYS, 0, -1)
}

HISTORY = f"""
import json, time_machine
from datetime import timedelta
from django.utils import timezone
from accounts.players import register
from daily.holes import start_game
from daily.models import Hole
from golf import engine
from leaderboards.clubs import joining, membership
from leaderboards.submitting import submit_score

now, day, hour = timezone.now(), timedelta(days=1), timedelta(hours=1)
with time_machine.travel(now - {DAYS + 1} * day):
    people = {{name: register(username=name) for name in {NAMES!r}}}
    owner, *others = (player for player, _ in people.values())
    club = membership.create_club(owner, "The Office")
    for player in others:
        joining.join(player, club.invite_code)
for ago, lines in {PLAYED!r}.items():
    closes = now + 6 * hour - ago * day
    with time_machine.travel(now - ago * day):
        hole = Hole.objects.create(
            mode="daily", date=now.date() - ago * day, number=30 - ago,
            deal=engine.Deal.from_code({PAST_DEAL.code!r}),
            opens_at=closes - day, closes_at=closes, final_at=closes + hour,
            best_score={PAST_SOLUTION.best_score}, solution={PAST_SOLUTION.moves!r},
        )
        for name, line in lines.items():
            player = people[name][0]
            submit_score(player, start_game(player, hole)[0].pk, line)
for mode, code in {TODAYS_DEALS!r}.items():
    deal = engine.Deal.from_code(code)
    solution = engine.solve(deal, engine.STANDARD)
    Hole.objects.create(
        mode=mode, date=now.date(), number=30, deal=deal,
        opens_at=now - 18 * hour, closes_at=now + 6 * hour, final_at=now + 7 * hour,
        best_score=solution.best_score, solution=solution.moves,
    )
print(json.dumps({{name: [str(player.pk), token] for name, (player, token) in people.items()}}))
"""


def seed_history(server):
    """Returns each member's session, by name."""
    server.manage("migrate")
    people = json.loads(server.shell(HISTORY).splitlines()[-1])
    return {
        name: {"token": token, "player": {"id": id, "username": name, "guest": True}}
        for name, (id, token) in people.items()
    }


@contextmanager
def open_club_course(folder):
    server = Server(folder)
    sessions = seed_history(server)
    with server:
        yield server, {name: Member(server, session=each) for name, each in sessions.items()}
