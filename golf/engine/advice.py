"""Choosing a move without seeing the stock.

Each legal move is solved exactly against the same imagined orders of the unseen cards, and the
best total wins. A move that falls clearly behind is dropped early, so easy choices are quick.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, permutations
from math import sqrt

from golf.engine.lattice import Lattice
from golf.engine.line import TURN
from golf.engine.view import View

MAX_ORDERS = 32
#: With so few cards in the stock, every order is tried.
EVERY_ORDER_UP_TO = 4
#: A move is dropped once it trails the leader by this many standard errors.
DROP_AT = 1.5
#: Added to the squared differences, so that a few lucky orders cannot drop a move.
DOUBT = 6
#: A clear counts for this many strokes beyond its score: it is what a player is trying for.
CLEAR_BONUS = 3
#: Work is counted and never timed, so that a hint is the same on every machine. A search costs
#: its states, plus a fixed overhead, for each waste card.
SEARCH_OVERHEAD = 6_000
BUDGET = 24 * (6**7 + SEARCH_OVERHEAD) * 17


@dataclass(slots=True)
class _Candidate:
    move: str
    lattice: Lattice
    #: The rank that the move puts on the waste, unless that comes from the stock.
    waste: str
    scores: list[int] = field(default_factory=list)

    def try_order(self, order: str) -> None:
        strokes = self.lattice.best_strokes(self.waste + order)
        self.scores.append(strokes - CLEAR_BONUS if strokes <= 0 else strokes)

    def trails(self, leader: "_Candidate") -> bool:
        gaps = [mine - theirs for mine, theirs in zip(self.scores, leader.scores, strict=True)]
        return sum(gaps) > DROP_AT * sqrt(DOUBT + sum(gap * gap for gap in gaps))


def best_move(view: View) -> str:
    """The most promising move in a hole that is not over. A tie goes to the longer run."""
    moves = view.legal_moves
    if len(moves) == 1:
        return moves
    candidates = [_candidate(view, move) for move in moves]
    candidates.sort(key=lambda each: -len(view.run_from(each.move)))
    leader, spent = candidates[0], 0
    for order in _orders(view):
        spent += sum(each.lattice.size + SEARCH_OVERHEAD for each in candidates) * (len(order) + 1)
        if spent > BUDGET or len(candidates) == 1:
            break
        for each in candidates:
            each.try_order(order)
        leader = min(candidates, key=lambda each: sum(each.scores))
        if len(order) > EVERY_ORDER_UP_TO:
            candidates = [each for each in candidates if not each.trails(leader)]
    return leader.move


def _candidate(view: View, move: str) -> _Candidate:
    if move == TURN:
        return _Candidate(move, Lattice(view.rules, view.columns), "")
    after = view.after(move)
    return _Candidate(move, Lattice(view.rules, after.columns), after.waste[0])


def _orders(view: View) -> Iterator[str]:
    if len(view.unseen) <= EVERY_ORDER_UP_TO:
        return iter(dict.fromkeys(map("".join, permutations(view.unseen))))
    return islice(_latin_squares(view.unseen, random.Random(view.key)), MAX_ORDERS)


def _latin_squares(ranks: str, rng: random.Random) -> Iterator[str]:
    """Random orders, in blocks that put each card in each place once.

    Which card comes next decides most choices, and plain shuffles would cover that unevenly.
    """
    size = len(ranks)
    while True:
        cards, offsets = rng.sample(ranks, size), rng.sample(range(size), size)
        for row in range(size):
            yield "".join(cards[(row + offset) % size] for offset in offsets)
