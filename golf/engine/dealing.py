"""Finding a deal for a shared hole, of the difficulty that its day asks for."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from golf.engine.deal import Deal
from golf.engine.difficulty import Label, difficulty, mean_difficulty
from golf.engine.orders import Survey, reshuffled, survey
from golf.engine.rules import RuleSet
from golf.engine.solver import Solution, proved_solution

#: A glance at this many shuffles passes over most layouts of the wrong difficulty, unsurveyed.
GLANCE = 6
#: A layout that someone has chosen is judged on more shuffles than one of many.
CAREFUL_SHUFFLES = 512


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


def with_same_layout(deal: Deal, rules: RuleSet) -> Proved:
    """For own orders on a layout that has to stay, fit or not. The deal itself can be cleared."""
    found = survey(deal, rules, CAREFUL_SHUFFLES)
    return prove_example(found, rules) if found.orders else prove(deal, rules)


def fit_layouts(
    rules: RuleSet, likely: Label | None = None, rng: random.Random | None = None
) -> Iterator[Survey]:
    """Endless layouts that are fit for own orders, and that look as hard as is asked."""
    while True:
        layout = Deal.shuffled(rng)
        if likely and mean_difficulty(reshuffled(layout, GLANCE, rng), rules) != likely:
            continue
        if (found := survey(layout, rules, rng=rng)).is_fit:
            yield found
