import random

import pytest

from golf.engine import RULE_SETS, STANDARD, dealing, difficulty, orders, replay, screening, solve
from golf.engine.difficulty import LABELS
from golf.engine.orders import proved_orders, reshuffled, survey
from tests.engine.reference import BEST_SCORES, DEAL, DEALS


def cleared_in(score):
    return score if score <= 0 else None


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_screening_agrees_with_the_reference_scores_and_with_the_solver(rules):
    for number in range(1, 7):
        deals = [DEALS[number], *reshuffled(DEALS[number], 4, random.Random(number))]
        own, *others = screening.clearing_scores(deals[0], rules, [deal.stock for deal in deals])
        assert own == cleared_in(int(BEST_SCORES[number][rules.name]))
        assert others == [cleared_in(solve(deal, rules).best_score) for deal in deals[1:]]


def test_a_survey_chooses_the_commonest_clear():
    scores = [solve(deal, STANDARD).best_score for deal in reshuffled(DEAL, 40, random.Random(1))]
    clears = [score for score in scores if score <= 0]
    found = survey(DEAL, STANDARD, 40, random.Random(1))
    assert found.clears == len(clears)
    assert len(found.orders) == clears.count(found.best_score) == max(map(clears.count, clears))


def test_a_layout_that_is_seldom_cleared_is_not_fit():
    hopeless = max(BEST_SCORES, key=lambda number: int(BEST_SCORES[number]["standard"]))
    assert not survey(DEALS[hopeless], STANDARD, rng=random.Random(1)).is_fit


def test_proved_orders_differ_only_in_the_stock_and_have_the_best_score():
    found = proved_orders(DEAL, STANDARD, 0, most=3)
    assert len({DEAL.stock, *(deal.stock for deal in found)}) == 4
    for deal in found:
        assert (deal.columns, deal.waste) == (DEAL.columns, DEAL.waste)
        assert sorted(deal.stock) == sorted(DEAL.stock)
        assert solve(deal, STANDARD).best_score == 0


def test_the_screening_alone_is_not_believed(monkeypatch):
    monkeypatch.setattr(orders, "screened_orders", lambda *_: [DEAL])
    with pytest.raises(RuntimeError, match="disagree"):
        proved_orders(DEAL, STANDARD, -3, most=1)


@pytest.mark.parametrize("label", LABELS)
def test_a_hole_is_dealt_to_a_difficulty(label):
    proved = dealing.with_one_order(STANDARD, label)
    assert difficulty(proved.deal, STANDARD).label == proved.difficulty == label
    assert replay(proved.deal, STANDARD, proved.solution.moves).cleared


def test_a_hole_with_own_orders_comes_with_a_cleared_example():
    proved = dealing.with_own_orders(STANDARD, "hard")
    assert proved.difficulty == "hard"
    assert (
        replay(proved.deal, STANDARD, proved.solution.moves).strokes == proved.solution.best_score
    )
    assert proved.solution.winnable
