from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from golf.holes import Hole
from golf.models import Game
from leaderboards.kinds import RATINGS
from leaderboards.models import Entry, ScoreCount
from matches.models import Match, RatingChange, Seat
from tests.factories import PlayerFactory
from tests.matches.players import beat, begin, play_hole, rate, ratings
from tests.support.deals import CLEAR, LINES, WORST

DAMAGE = {
    "has score": lambda: Game.objects.filter(moves=CLEAR).update(score=9),
    "a bot's game": lambda: Game.objects.filter(bot="novice").update(score=-9),
    "whether it is voided": lambda: Hole.objects.update(voided=True),
    "counts 9 seats": lambda: Match.objects.update(size=9),
    "its places are": lambda: Seat.objects.filter(place=2).update(place=1),
    "do not follow from its places": lambda: RatingChange.objects.update(mu=1800),
    "has 2000 after 2": lambda: Entry.objects.filter(board=RATINGS).update(sort_key=-2001),
    "has no rating": lambda: Entry.objects.filter(board=RATINGS).delete(),
    "gives no rating": lambda: rate(PlayerFactory(), 1700),
    "Board match:all/bands": lambda: ScoreCount.objects.update(players=9),
}


def audit(*options):
    output = StringIO()
    try:
        call_command("audit", *options, stdout=output)
    except CommandError:
        return False, output.getvalue()
    return True, output.getvalue()


@pytest.mark.exhaustive
@pytest.mark.parametrize("finding", DAMAGE)
def test_the_audit_finds_and_repairs_damage_to_matches(ana, ben, cat, finding):
    begin(ana, ben, bots=["novice"])
    card = play_hole({ana: CLEAR, ben: LINES[WORST]})
    beat(ana, ben), beat(ben, cat)
    begin(ana, cat), ana.ready()
    board = ratings()
    assert audit()[0]

    DAMAGE[finding]()
    is_clean, report = audit()
    assert not is_clean
    assert finding in report
    audit("--rebuild")
    assert audit()[0]
    ben.match_id = card["id"]
    assert (ben.look()["players"], ratings()) == (card["players"], board)
