"""The rules of a knock-out, in terms of seeds. Nothing here reads the database."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from competitions.cards import Card, merit


class Way(StrEnum):
    """How a tie was decided."""

    POINTS = "points"
    COUNTBACK = "countback"
    SEED = "seed"
    BYE = "bye"
    WALKOVER = "walkover"


class Tie(NamedTuple):
    seeds: tuple[int | None, int | None]
    """None for a bye, or for a place that an earlier tie has yet to fill."""
    scores: tuple[int | None, int | None]
    winner: int | None = None
    decided_by: Way | None = None


def rounds_for(entrants: int) -> int:
    return max(1, (entrants - 1).bit_length())


def draw(entrants: int) -> list[int | None]:
    """The first round's places, from the top. Each doubling sets a seed against its mirror."""
    places = [1]
    for _ in range(rounds_for(entrants)):
        places = [each for seed in places for each in (seed, 2 * len(places) + 1 - seed)]
    return [seed if seed <= entrants else None for seed in places]


def pairs(entrants: int, before: Sequence[Tie]) -> list[tuple[int | None, int | None]]:
    """Who meets whom after the round `before`, which is empty for the first."""
    places = [tie.winner for tie in before] if before else draw(entrants)
    return list(zip(places[::2], places[1::2], strict=True))


def play_round(
    entrants: int,
    before: Sequence[Tie],
    card_of: Callable[[int], Card],
    is_in: Callable[[int], bool],
    is_over: bool,
) -> list[Tie]:
    """A bye or a walkover is known at once. The other ties wait until the round is over."""
    ties = []
    for position, (upper, lower) in enumerate(pairs(entrants, before)):
        merits = {seed: merit(card_of(seed)) for seed in (upper, lower) if seed}
        tie = Tie((upper, lower), (upper and merits[upper][0], lower and merits[lower][0]))
        left = [seed for seed in merits if is_in(seed)]
        if not all(feeder.decided_by for feeder in before[2 * position : 2 * position + 2]):
            pass
        elif len(left) < 2:
            way = Way.BYE if len(left) == len(merits) else Way.WALKOVER
            tie = tie._replace(winner=next(iter(left), None), decided_by=way)
        elif is_over:
            winner, loser = sorted(left, key=lambda seed: (merits[seed], -seed), reverse=True)
            tie = tie._replace(winner=winner, decided_by=_way(merits[winner], merits[loser]))
        ties.append(tie)
    return ties


def _way(winners: tuple[int, bytes], losers: tuple[int, bytes]) -> Way:
    if winners[0] > losers[0]:
        return Way.POINTS
    return Way.COUNTBACK if winners > losers else Way.SEED
