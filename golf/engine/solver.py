"""The best score of a deal with its stock known, and a line that reaches it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from golf.engine.deal import Deal
from golf.engine.lattice import Lattice
from golf.engine.line import COLUMN_MOVES, TURN
from golf.engine.position import Position, replay
from golf.engine.rules import RuleSet


@dataclass(frozen=True, slots=True)
class Solution:
    #: The lowest strokes possible.
    best_score: int
    #: A whole line, from the deal to the end of the hole, that scores it.
    moves: str

    @property
    def winnable(self) -> bool:
        return self.best_score <= 0


def solve(deal: Deal, rules: RuleSet, line: str = "") -> Solution:
    """The best that can be done after `line`. The solution's moves begin with that line."""
    position = replay(deal, rules, line)
    if position.is_over:
        return Solution(position.strokes, line)
    lattice, wastes = Lattice(rules, position.columns), waste_ranks(position)
    reached = list(lattice.search(wastes))
    cards_left, state = lattice.fewest_cards(reached[-1])
    _, runs = trace_runs(state, position, lattice, wastes, [1, *reached[:-1]])
    return Solution(cards_left or len(reached) - len(wastes), line + TURN.join(runs))


def best_strokes(position: Position) -> int:
    """The best score alone, for callers that need no line."""
    return Lattice(position.rules, position.columns).best_strokes(waste_ranks(position))


def proved_solution(deal: Deal, rules: RuleSet) -> Solution:
    """The solver's answer. A clear is believed only after the ordinary replay has confirmed it."""
    solution = solve(deal, rules)
    if solution.winnable:
        end = replay(deal, rules, solution.moves)
        if not end.cleared or end.strokes != solution.best_score:
            raise RuntimeError(f"The solver's line does not clear deal {deal.code}.")
    return solution


def winnable_deal(rules: RuleSet, rng: random.Random | None = None) -> tuple[Deal, Solution]:
    """Shuffle until the solver clears a deal."""
    while True:
        deal = Deal.shuffled(rng)
        if (solution := proved_solution(deal, rules)).winnable:
            return deal, solution


def waste_ranks(position: Position) -> str:
    return "".join(card[0] for card in (position.waste, *position.stock))


def trace_runs(
    end: int, position: Position, lattice: Lattice, wastes: str, starts: Sequence[int]
) -> tuple[int, list[str]]:
    """A state among `starts[0]`, and a run for each turn that together lead from it to `end`.

    `starts[turn]` has the states in which `wastes[turn]` can come up.
    """
    runs = []
    for turn in reversed(range(len(starts))):
        end, run = run_into(end, position, lattice, wastes[turn], starts[turn])
        runs.append(run)
    return end, runs[::-1]


def run_into(
    end: int, position: Position, lattice: Lattice, waste: str, earlier: int
) -> tuple[int, str]:
    """A state among `earlier`, and the run on `waste` that leads from it to `end`.

    Cards go back on their columns, breadth first, until the last one put back plays on `waste`.
    """
    if earlier >> end & 1:
        return end, ""
    accepts = lattice.accepts
    queue = [(end, "", "")]
    seen = set()
    for state, next_rank, run in queue:
        for move, column, stride in zip(
            COLUMN_MOVES, position.columns, lattice.strides, strict=True
        ):
            lost = state // stride % (len(column) + 1)
            if not lost:
                continue
            rank, before = column[-lost][0], state - stride
            if (run and next_rank not in accepts[rank]) or (before, rank) in seen:
                continue
            if rank in accepts[waste] and earlier >> before & 1:
                return before, move + run
            seen.add((before, rank))
            queue.append((before, rank, move + run))
    raise RuntimeError("The search reached a state that no run leads to.")
