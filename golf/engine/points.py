"""The most points that a deal can score with its stock known, and a line that scores them.

Points depend only on the longest run and the cards left. So the best line is some way to a state,
one run from there, and then the fewest cards that the rest of the stock can leave. For each waste
card and each length we find the states where such a run can end, and search on from those.
"""

from dataclasses import dataclass

from golf.engine.deal import COLUMN_CARDS, Deal
from golf.engine.lattice import Lattice
from golf.engine.line import TURN
from golf.engine.position import points_for, replay
from golf.engine.rules import RuleSet
from golf.engine.solver import run_into, trace_runs, waste_ranks


@dataclass(frozen=True, slots=True)
class PointsSolution:
    best_points: int
    #: A whole line, from the deal to the end of the hole, that scores them.
    moves: str


def solve_points(deal: Deal, rules: RuleSet, line: str = "") -> PointsSolution:
    """The most points after `line`. The solution's moves begin with that line."""
    position = replay(deal, rules, line)
    if position.is_over:
        return PointsSolution(position.points, line)
    lattice, wastes = Lattice(rules, position.columns), waste_ranks(position)
    # starts[turn] has the states in which that waste card can come up.
    *starts, reachable = [1, *lattice.spread(wastes)]
    most_removed = COLUMN_CARDS - lattice.fewest_cards(reachable)[0]

    candidates = [
        (max(position.longest_run, length + (0 if turn else position.run)), turn, length, ends)
        for turn, waste in enumerate(wastes)
        for length, ends in enumerate(lattice.run_ends(waste, starts[turn]))
    ]
    candidates.sort(key=lambda candidate: -candidate[0])
    best_points = -1
    for longest_run, turn, length, ends in candidates:
        if points_for(most_removed, longest_run) <= best_points:
            break
        reached = [ends]
        if not lattice.clears(ends):
            reached += lattice.search(wastes[turn + 1 :], ends)
        cards_left, state = lattice.fewest_cards(reached[-1])
        if (points := points_for(COLUMN_CARDS - cards_left, longest_run)) > best_points:
            best_points, best = points, (turn, length, reached, state)

    turn, length, reached, state = best
    state, after = trace_runs(state, position, lattice, wastes[turn + 1 :], reached[:-1])
    origins = starts[turn] & lattice.levels[lattice.fewest_cards(1 << state)[0] + length]
    state, run = run_into(state, position, lattice, wastes[turn], origins)
    _, before = trace_runs(state, position, lattice, wastes, starts[:turn])
    return PointsSolution(best_points, line + TURN.join([*before, run, *after]))
