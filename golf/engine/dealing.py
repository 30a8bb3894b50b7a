"""Finding a deal for a shared hole, of the difficulty that its day asks for."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from golf.engine.deal import Deal
from golf.engine.difficulty import Label, difficulty, mean_difficulty
from golf.engine.orders import Survey, reshuffled, survey
from golf.engine.rules import RuleSet
from golf.engine.solver import Solution, proved_solution

#: Quick looks, which pass over most layouts that a whole survey would turn down.
GLANCE_ORDERS, GLANCE_SHUFFLES, GLANCE_CLEARS = 4, 32, 4


class Proved(NamedTuple):
    """Where each game has its own order of the stock, the deal is one example."""

    deal: Deal
    solution: Solution
    difficulty: Label


def prove(deal: Deal, rules: RuleSet) -> Proved:
    return Proved(deal, proved_solution(deal, rules), difficulty(deal, rules).label)


def prove_example(found: Survey, rules: RuleSet) -> Proved:
    deal = found.orders[0]
    return Proved(deal, proved_solution(deal, rules), mean_difficulty(found.orders, rules))


def with_one_order(rules: RuleSet, wanted: Label) -> Proved:
    while True:
        deal = Deal.shuffled()
        if difficulty(deal, rules).label == wanted:
            proved = prove(deal, rules)
            if proved.solution.winnable:
                return proved


def with_own_orders(rules: RuleSet, wanted: Label) -> Proved:
    examples = (prove_example(found, rules) for found in fit_layouts(rules, wanted))
    return next(proved for proved in examples if proved.difficulty == wanted)


def fit_layouts(
    rules: RuleSet, likely: Label | None = None, rng: random.Random | None = None
) -> Iterator[Survey]:
    """Endless layouts that are fit for own orders, and that look as hard as is asked."""
    while True:
        layout = Deal.shuffled(rng)
        if likely and mean_difficulty(reshuffled(layout, GLANCE_ORDERS, rng), rules) != likely:
            continue
        if survey(layout, rules, GLANCE_SHUFFLES, rng).clears < GLANCE_CLEARS:
            continue
        if (found := survey(layout, rules, rng=rng)).is_fit:
            yield found
