import random

from hypothesis import strategies as st

from golf.engine import RULE_SETS, Deal, replay

deals = st.integers(0, 2**32).map(lambda seed: Deal.shuffled(random.Random(seed)))
rule_sets = st.sampled_from(list(RULE_SETS.values()))


@st.composite
def games(draw, min_moves=0):
    """A deal, rules and a legal line that usually plays a card when it can."""
    deal, rules = draw(deals), draw(rule_sets)
    rng = random.Random(draw(st.integers(0, 2**32)))
    position, line = replay(deal, rules), ""
    for _ in range(draw(st.integers(min_moves, 51))):
        if moves := position.legal_moves:
            line += rng.choice(moves + moves.removesuffix("D") * 4)
            position = position.play(line[-1])
    return deal, rules, line
