"""Many orders of one layout's stock, all with the same best score, so that each game has its own.

Shuffles are screened in bulk. An order is believed only when the solver and the replay agree.
"""

import random
from collections import defaultdict
from dataclasses import dataclass

from golf.engine.deal import STOCK_SIZE, Deal
from golf.engine.rules import RuleSet
from golf.engine.solver import proved_solution

SURVEY_SHUFFLES = 128
#: Orders are sought in batches of shuffles, and given up on after about a second.
BATCH_SHUFFLES, MOST_BATCHES = 256, 8
#: A layout is fit for own orders if at least one shuffle in this many has its best score.
RAREST = 15


@dataclass(frozen=True, slots=True)
class Survey:
    """What shuffling a layout's stock found."""

    shuffles: int
    #: How many of the shuffles can be cleared.
    clears: int
    #: The commonest best score among those, or None if there are none.
    best_score: int | None
    #: The shuffles that have it. They are screened, and not yet proved.
    orders: tuple[Deal, ...]

    @property
    def is_fit(self) -> bool:
        return RAREST * len(self.orders) >= self.shuffles


def survey(
    layout: Deal,
    rules: RuleSet,
    shuffles: int = SURVEY_SHUFFLES,
    rng: random.Random | None = None,
) -> Survey:
    """The order of the layout's own stock plays no part."""
    found = _shuffle_and_screen(layout, rules, shuffles, rng)
    score = max(found, key=lambda score: (len(found[score]), score), default=None)
    orders = () if score is None else tuple(found[score])
    return Survey(shuffles, sum(map(len, found.values())), score, orders)


def screened_orders(
    layout: Deal, rules: RuleSet, best_score: int, shuffles: int, rng: random.Random | None = None
) -> list[Deal]:
    """Those of so many shuffles that seem to have this best score, which is a clear."""
    return _shuffle_and_screen(layout, rules, shuffles, rng).get(best_score, [])


def proved_orders(layout: Deal, rules: RuleSet, best_score: int, most: int) -> list[Deal]:
    """Some new orders with this best score, from the operating system's randomness.

    There are none only if that score is very rare.
    """
    batches = (
        screened_orders(layout, rules, best_score, BATCH_SHUFFLES) for _ in range(MOST_BATCHES)
    )
    orders = next(filter(None, batches), [])[:most]
    for deal in orders:
        if proved_solution(deal, rules).best_score != best_score:
            raise RuntimeError("The screening and the solver disagree about an order.")
    return orders


def reshuffled(layout: Deal, times: int, rng: random.Random | None = None) -> list[Deal]:
    rng = rng or random.SystemRandom()
    stocks = (tuple(rng.sample(layout.stock, STOCK_SIZE)) for _ in range(times))
    return [Deal(layout.columns, layout.waste, stock) for stock in stocks]


def _shuffle_and_screen(
    layout: Deal, rules: RuleSet, shuffles: int, rng: random.Random | None
) -> dict[int, list[Deal]]:
    """The shuffles that can be cleared, by their best score."""
    from golf.engine.screening import clearing_scores  # It loads NumPy and Numba.

    deals, found = reshuffled(layout, shuffles, rng), defaultdict(list)
    scores = clearing_scores(layout, rules, [deal.stock for deal in deals])
    for deal, score in zip(deals, scores, strict=True):
        if score is not None:
            found[score].append(deal)
    return found
