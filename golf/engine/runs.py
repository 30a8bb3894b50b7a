"""The longest run that can be played without turning the stock."""

from collections.abc import Mapping
from math import inf

from golf.engine.deal import Columns
from golf.engine.lattice import Lattice
from golf.engine.line import COLUMN_MOVES
from golf.engine.rules import RuleSet

#: Past this many states, searching them all at once is quicker than one by one.
MANY_STATES = 500


def longest_visible_run(rules: RuleSet, columns: Columns, waste: str) -> str:
    """Its moves, leftmost on a tie."""
    return _search(rules.accepts, columns, list(map(len, columns)), waste[0], {}, inf)


def visible_run_length(rules: RuleSet, columns: Columns, waste: str) -> int:
    """Its length, in microseconds for a shuffled deal and milliseconds for the worst.

    Every answer about a game has this figure, and a player can supply a deal that is stacked to
    reach tens of thousands of states in one run.
    """
    heights = list(map(len, columns))
    known: dict[tuple[object, ...], str] = {}
    run = _search(rules.accepts, columns, heights, waste[0], known, MANY_STATES)
    if len(known) <= MANY_STATES:
        return len(run)
    return sum(heights) - Lattice(rules, columns).best_strokes(waste[0])


def _search(
    accepts: Mapping[str, str],
    columns: Columns,
    heights: list[int],
    rank: str,
    known: dict[tuple[object, ...], str],
    give_up_after: float,
) -> str:
    key = (rank, *heights)
    if key in known or len(known) > give_up_after:
        return known.get(key, "")
    best, accepted = "", accepts[rank]
    for index, height in enumerate(heights):
        if height and (top := columns[index][height - 1][0]) in accepted:
            heights[index] = height - 1
            rest = _search(accepts, columns, heights, top, known, give_up_after)
            heights[index] = height
            if len(rest) >= len(best):
                best = COLUMN_MOVES[index] + rest
    known[key] = best
    return best
