from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from golf.models import Game
from matches.models import BotGame, Rating, RatingChange, Seat
from tests.matches.players import beat, begin, play_hole, ratings
from tests.support.deals import CLEAR, LINES, WORST

DAMAGE = {
    "has score": lambda: Game.objects.filter(moves=CLEAR).update(score=9),
    "a seat has scores [9]": lambda: Seat.objects.filter(scores=[0]).update(scores=[9]),
    "a seat has scores [-9]": lambda: Seat.objects.filter(bot="novice").update(scores=[-9]),
    "its places are": lambda: Seat.objects.filter(place=2).update(place=1),
    "does not replay to its end": lambda: BotGame.objects.update(moves="D"),
    "do not follow from its places": lambda: RatingChange.objects.update(mu=1800),
    "(2000, 2)": lambda: Rating.objects.update(value=2000),
    "(None, None)": lambda: Rating.objects.all().delete(),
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
