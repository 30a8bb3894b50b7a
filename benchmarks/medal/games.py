"""Simulated players on one numbered Medal layout, with two orders of its stock."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import accumulate
from typing import TypedDict

from benchmarks.solver import timed
from golf.engine import STANDARD, TURN, Analyst, Deal, Position, replay, solve
from golf.engine.advice import Option
from golf.engine.dealing import fit_layouts
from golf.engine.orders import BATCH_SHUFFLES, screened_orders
from golf.engine.players import follow_hints, line_of

#: Honest players misjudge each legal move by a normal error of this many strokes.
MISJUDGEMENTS = (0.3, 0.5, 1.2)
#: How many stocks of other games a scout has seen.
SCOUTED = (1, 10, 100)
#: A scout follows their guess unless it looks this many strokes worse than the best move.
TRUST = 0.5
#: The hints need tables of their own, so they are followed on one layout in this many.
HINTS_EVERY = 4

#: Picks one of the legal moves, which come best first.
Chooser = Callable[[Position, list[Option]], str]


class Score(TypedDict):
    strokes: int
    #: The cost of each decision.
    costs: list[float]


class Layout(TypedDict):
    shuffles_per_order: float
    #: Milliseconds of CPU.
    screening_per_order: float
    solve: float
    #: For each of the two orders, each player's score.
    orders: list[dict[str, Score]]


def play_layout(seed: int, number: int) -> Layout:
    rng = random.Random(f"{seed}/{number}")
    found = next(fit_layouts(STANDARD, rng=rng))
    assert found.best_score is not None
    # The survey chose the layout, so its own rate would flatter. Later shuffles give the cost.
    more = partial(
        screened_orders, found.orders[0], STANDARD, found.best_score, BATCH_SHUFFLES, rng
    )
    later, shuffles, screening_ms = list[Deal](), 0, 0.0
    while len(later) + len(found.orders) < max(SCOUTED) + 2 or not later:
        batch, ms = timed(more)
        later, shuffles, screening_ms = later + batch, shuffles + BATCH_SHUFFLES, screening_ms + ms
    first, second, *others = *later, *found.orders

    honest = {
        f"{error}/{twin}": partial(_misjudge, error, rng)
        for error in MISJUDGEMENTS
        for twin in "ab"
    }
    scouts = {f"scout/{seen}": _Scout(others[:seen]) for seen in SCOUTED}
    scouts["scout/shared"] = _Scout([first])
    hints = {} if number % HINTS_EVERY else {"hints": line_of(first, STANDARD, follow_hints)}
    return Layout(
        shuffles_per_order=shuffles / len(later),
        screening_per_order=screening_ms / len(later),
        solve=timed(partial(solve, first, STANDARD))[1],
        orders=[
            _play(first, {**honest, **scouts, "exact": lambda _, moves: moves[0].move}, hints),
            _play(second, honest, {}),
        ],
    )


def _misjudge(error: float, rng: random.Random, position: Position, moves: list[Option]) -> str:
    return min(moves, key=lambda option: rng.gauss(option.value, error)).move


class _Scout:
    """Guesses that the unturned cards come in their mean order in other games, and solves that."""

    def __init__(self, seen: Sequence[Deal]) -> None:
        self._places = {
            card: sum(deal.stock.index(card) for deal in seen) for card in seen[0].stock
        }

    def __call__(self, position: Position, moves: list[Option]) -> str:
        trusted = [option.move for option in moves if option.value <= moves[0].value + TRUST]
        if len(trusted) > 1:
            guess = tuple(sorted(position.stock, key=lambda card: (self._places[card], card)))
            plan = solve(Deal(position.columns, position.waste, guess), STANDARD).moves
            if (move := plan[:1] or TURN) in trusted:
                return move
        return moves[0].move


def _play(deal: Deal, players: Mapping[str, Chooser], given: Mapping[str, str]) -> dict[str, Score]:
    """All take each turn together, so that one forecast serves them and the given lines."""
    analyst = Analyst(deal, STANDARD)
    others = [
        position
        for line in given.values()
        for position in accumulate(line[:-1], Position.play, initial=analyst.start)
    ]
    positions = dict.fromkeys(players, analyst.start)
    costs: dict[str, list[float]] = {name: [] for name in players}
    for stock_left in range(analyst.start.stock_left, -1, -1):
        everyone = (*others, *positions.values())
        analyst.prepare(each.view for each in everyone if each.stock_left == stock_left)
        for name, choose in players.items():
            while (at := positions[name]).stock_left == stock_left and not at.is_over:
                move = at.legal_moves
                if len(move) > 1:
                    moves = analyst.options(at.view)
                    move = choose(at, moves)
                    value = next(option.value for option in moves if option.move == move)
                    costs[name].append(round(value - moves[0].value, 2))
                positions[name] = at.play(move)
    scores = {name: Score(strokes=positions[name].strokes, costs=costs[name]) for name in players}
    for name, line in given.items():
        spent = [decision.cost for decision in analyst.analyse(line).decisions]
        scores[name] = Score(strokes=replay(deal, STANDARD, line).strokes, costs=spent)
    return scores
