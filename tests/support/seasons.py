"""Days of play on the shared holes, for tests of what they add up to."""

from datetime import UTC, date, datetime, time, timedelta

from daily import curating
from daily.models import Hole
from golf.models import Game
from golf.modes import SHARED_MODES
from leaderboards import recounting
from leaderboards.clubs import joining, membership
from tests.factories import HoleFactory
from tests.support.api import ok
from tests.support.deals import LINES


def go_to(clock, day, hour=12, minute=0):
    """Move to a day, given as a date or as its number in January 2027, and give it its holes."""
    day = date(2027, 1, 1) + timedelta(days=day - 1) if isinstance(day, int) else day
    clock.move_to(datetime.combine(day, time(hour, minute), UTC))
    for mode in SHARED_MODES:
        if not Hole.objects.filter(mode=mode, date=day).exists():
            HoleFactory(mode=mode, date=day)


def shoot(api, strokes, mode="daily"):
    """Finish today's hole with this score. The Medal's turns are stored without their requests."""
    game = api.start(f"/{mode}/today/games")
    Game.objects.filter(pk=game["id"]).update(moves=LINES[strokes])
    return ok(api.submit(game, LINES[strokes]), 201)


def void_hole(clock, day, voided=True, mode="daily"):
    """Void or restore a hole, and let the schedule bring its seasons into line."""
    curating.set_voided(Hole.objects.get(mode=mode, date=day), voided)
    clock.shift(recounting.SETTLING)
    recounting.recount_seasons()


def club_of(owner, *others):
    club = membership.create_club(owner.player, "Club")
    for api in others:
        joining.join(api.player, club.invite_code)
    return club
