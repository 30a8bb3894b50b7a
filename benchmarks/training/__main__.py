"""Whether the range's answers are right, and whether it names the right weakness."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from benchmarks.solver import verdict
from benchmarks.training.exact import exact_values
from benchmarks.training.players import HABITS, line_with
from golf.engine import STANDARD, Analyst, Deal
from golf.engine.endings import after_run
from golf.engine.mistakes import Mistake, mistakes_in
from golf.engine.players import SCRIPTED_PLAYERS, line_of
from golf.engine.puzzle_search import turns_of
from golf.engine.puzzles import CLEAR_MARGIN, EXACT_STOCK, Puzzle, puzzle_at

RECORD, RECORDS = 20, 1000
#: Players with no planted habit, for the share of decisions that fit no theme.
UNPLANTED = ("first", "longest")

Holes = dict[str, list[list[Mistake]]]


def play(holes: int, seed: int) -> Holes:
    played: Holes = {name: [] for name in (*HABITS, *UNPLANTED)}
    for number in range(holes):
        rng = random.Random(f"{seed}/{number}")
        deal = Deal.shuffled(rng)
        for name, record in played.items():
            analyst = Analyst(deal, STANDARD)
            if name in HABITS:
                line = line_with(HABITS[name], analyst, rng)
            else:
                line = line_of(deal, STANDARD, SCRIPTED_PLAYERS[name])
            record.append(mistakes_in(analyst, line, analyst.analyse(line)))
    return played


def weaknesses(played: Holes) -> Iterator[bool]:
    print(f"The weakness named after {RECORD} holes, drawn {RECORDS:,} times from those played")
    rng = random.Random(1)
    for habit in HABITS:
        named = [_weakest(rng.choices(played[habit], k=RECORD)) for _ in range(RECORDS)]
        share = named.count(habit) / RECORDS
        yield verdict(habit, f"{share:.1%}", "at least 80%", share >= 0.8)
    print("Costly decisions that fit no theme, and holes that give a puzzle")
    for name, holes in played.items():
        mistakes = [mistake for hole in holes for mistake in hole]
        unthemed = [mistake.cost for mistake in mistakes if mistake.theme is None]
        strokes = sum(unthemed) / sum(mistake.cost for mistake in mistakes)
        giving = fmean(any(mistake.puzzle for mistake in hole) for hole in holes)
        print(
            f"  {name:16}{len(unthemed) / len(mistakes):.1%} of {len(mistakes):,}, "
            f"with {strokes:.1%} of the strokes; {giving:.0%} of holes"
        )


def _weakest(holes: list[list[Mistake]]) -> str | None:
    costs: Counter[str] = Counter()
    for hole in holes:
        for mistake in hole:
            if mistake.theme:
                costs[mistake.theme] += round(100 * mistake.cost)
    return max(costs, key=costs.__getitem__, default=None)


def stock_puzzles(seed: int) -> Iterator[Puzzle]:
    for number in count():
        for view in turns_of(Deal.shuffled(random.Random(f"{seed}/stock/{number}"))):
            if puzzle := puzzle_at(view):
                yield puzzle


def answers(puzzles: list[Puzzle]) -> Iterator[bool]:
    print(f"Answers, {len(puzzles):,} puzzles against an exact search")
    checked = [(len(puzzle.view.unseen), *_check(puzzle)) for puzzle in puzzles]
    for name, target, rows in (
        (f"stock up to {EXACT_STOCK}", 1, [row for row in checked if row[0] <= EXACT_STOCK]),
        ("more", 0.97, [row for row in checked if row[0] > EXACT_STOCK]),
    ):
        _, margins, errors = zip(*rows, strict=True)
        clear = sum(margin >= CLEAR_MARGIN for margin in margins)
        measured = f"{clear:,} of {len(rows):,} clearly best"
        yield verdict(name, measured, f"{target:.0%}", clear >= target * len(rows))
        print(
            f"    {sum(margin > 0 for margin in margins):,} best; least margin {min(margins):.2f}; "
            f"a puzzle's worst cost is out by {fmean(errors):.2f} on average"
        )


def _check(puzzle: Puzzle) -> tuple[float, float]:
    """By how much the answer truly beats every other, and the largest error in a cost."""
    values = exact_values(puzzle.view)
    assert values.keys() == puzzle.costs.keys()
    best = values.pop(after_run(puzzle.view, puzzle.best_moves).heights)
    errors = [abs(value - best - puzzle.costs[end]) for end, value in values.items()]
    return min(values.values()) - best, max(errors)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--holes", type=int, default=100, help="for each simulated player")
    parser.add_argument("--puzzles", type=int, default=1000, help="half of them from those holes")
    parser.add_argument("--seed", type=int, default=2029)
    options = parser.parse_args()
    played = play(options.holes, options.seed)
    met = list(weaknesses(played))
    mistakes = (mistake for holes in played.values() for hole in holes for mistake in hole)
    own = list({each.puzzle.view: each.puzzle for each in mistakes if each.puzzle}.values())
    own = random.Random(1).sample(own, min(len(own), options.puzzles // 2))
    met += answers([*own, *islice(stock_puzzles(options.seed), options.puzzles - len(own))])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
