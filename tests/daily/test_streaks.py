from datetime import timedelta

import pytest

from tests.factories import HoleFactory
from tests.support.api import ok
from tests.support.deals import LINES, WORST


@pytest.mark.parametrize(
    ("days", "current", "best"),
    [
        # A letter a day, ending today: Played, Started only, missed (.), Voided, voided but played.
        (".", 0, 0),
        ("P", 1, 1),
        ("PPP", 3, 3),
        ("PP.", 2, 2),
        ("PPP..", 0, 3),
        ("PPP.P", 1, 3),
        ("PSP", 1, 1),
        ("PPVP", 3, 3),
        ("PPVV.", 2, 2),
        ("PPV..", 0, 2),
        ("PvP", 3, 3),
    ],
)
def test_a_streak_counts_days_played_even_with_the_worst_score(api, clock, days, current, best):
    for day in days:
        clock.shift(timedelta(days=1))
        HoleFactory(voided=day in "Vv")
        if day in "Pv":
            api.play(LINES[WORST])
            api.play(LINES[WORST])
        elif day == "S":
            api.start()
    assert ok(api.get("/me/stats"))["streak"] == {"current": current, "best": best}
