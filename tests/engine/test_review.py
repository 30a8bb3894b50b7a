from hypothesis import given, settings

from golf.engine import STANDARD, replay, review, solve
from tests.engine.reference import CLEAR, DEAL, DEALS
from tests.engine.strategies import games


@settings(max_examples=12)
@given(games())
def test_a_review_agrees_with_solving_after_every_move(game):
    deal, rules, line = game
    expected = [solve(deal, rules, line[:made]).best_score for made in range(len(line) + 1)]
    assert list(review(*game).attainable) == expected


def test_the_move_that_gave_up_the_clear_is_named():
    # The outside line needs every stock card, so the last one cannot be turned early.
    last_turn = CLEAR.rindex("D")
    line = CLEAR[: last_turn - 1] + "D"
    result = review(DEAL, STANDARD, line)
    assert result.lost_at == len(line) - 1
    assert replay(DEAL, STANDARD, result.best_moves).strokes == result.best_strokes == 0


def test_a_perfect_game_loses_nothing():
    result = review(DEAL, STANDARD, CLEAR)
    assert (result.lost_at, result.attainable) == (None, (0,) * (len(CLEAR) + 1))


def test_an_unwinnable_deal_has_no_clear_to_give_up():
    result = review(DEALS[1], STANDARD, "D" * 16)
    assert (result.best_strokes, result.lost_at) == (6, None)
