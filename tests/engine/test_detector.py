import pytest

from golf.engine.detector import weigh

GIVEN_AWAY = {"!": 0.0, "?": 0.08, ".": 0.4}


def evidence(record):
    return weigh([GIVEN_AWAY[hole] for hole in record])


@pytest.mark.parametrize("record", ["!" * 8, "!!!.!!!.!!?!", "!!." * 5, "!?" * 6])
def test_a_habit_is_flagged(record):
    assert evidence(record).flags


@pytest.mark.parametrize("record", ["", "!" * 7, "." * 365, "!.." * 120, "!." * 10, "?." * 100])
def test_a_good_week_and_strong_play_are_not(record):
    assert not evidence(record).flags


def test_honest_months_before_and_after_hide_nothing():
    assert evidence("." * 200 + "!" * 8 + "." * 100).holes == range(200, 208)
