import pytest

from golf.engine.peeking import Sign, sign_of, weigh

SIGNS = {"!": Sign.SUSPICIOUS, "=": Sign.SOUND, ".": Sign.MISSED}


def evidence(record):
    return weigh([SIGNS[hole] for hole in record])


def test_only_the_best_score_by_costly_moves_is_suspicious():
    assert sign_of(-2, -2, 1.4) is Sign.SUSPICIOUS
    assert sign_of(-2, -2, 0.2) is Sign.SOUND
    assert sign_of(-1, -2, 6.0) is Sign.MISSED


@pytest.mark.parametrize("record", ["!!!!!", "!=!!==!!", "!.." * 11])
def test_a_habit_is_flagged(record):
    assert evidence(record).flags


@pytest.mark.parametrize("record", ["", "!!!!", "=" * 365, ("!" + "." * 9) * 36, "!.!.!.!.!"])
def test_a_lucky_week_sound_play_and_chance_are_not(record):
    assert not evidence(record).flags


def test_honest_months_before_and_after_hide_nothing():
    assert evidence("." * 200 + "!!!!!" + "." * 100).holes == range(200, 205)
