"""`python -m golf.engine.warm_up` compiles the engine's loops, unless Numba has them cached."""

from golf.engine.deal import Deal
from golf.engine.orders import survey
from golf.engine.recurrence import ORDERS
from golf.engine.region import Region
from golf.engine.rules import STANDARD
from golf.engine.sweep import exact_draws, fresh_draws, known_orders


def warm_up() -> None:
    region = Region.whole(STANDARD, (("AS",),) * 7, turns=2)
    exact_draws(region, "23")
    fresh_draws(region, "23", bonus=0)
    known_orders(region, ["23"] * ORDERS)
    survey(Deal.shuffled(), STANDARD, shuffles=2)


if __name__ == "__main__":
    warm_up()
