"""How many players have each score on a board. A rank is one plus the better counts.

All-time totals and ratings spread over thousands of values, so those boards are also counted in
bands of 50. A page then reads the bands, and single scores only where its rows lie.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate

from django.db.models import Q

from golf.modes import MATCH, MODES, SHARED_MODES
from leaderboards import sql
from leaderboards.models import ScoreCount
from leaderboards.spans import ALL, board_name

BAND = 50
BANDS_OF = {
    board_name(mode, ALL): board_name(mode, f"{ALL}/bands")
    for mode in (*(MODES[name] for name in SHARED_MODES), MATCH)
}
"""For a board that has bands, the name under which they are counted."""


def band_of(sort_key: int) -> int:
    """The best sort key of the band that holds this one."""
    return sort_key - sort_key % BAND


def change(changes: Mapping[tuple[str, int], int]) -> None:
    """Add to the counts at these boards and sort keys, and to their bands."""
    every = Counter(changes)
    for (board, key), players in changes.items():
        if bands := BANDS_OF.get(board):
            every[bands, band_of(key)] += players
    sql.add_to_counts(sorted((*place, players) for place, players in every.items() if players))


class Tally:
    """A board's counts, as (sort key, players), best first. Each covers `width` scores."""

    def __init__(self, counts: Iterable[tuple[int, int]], width: int = 1) -> None:
        self.counts, self.width = sorted(counts), width
        self._ahead = [0, *accumulate(players for _, players in self.counts)]

    @property
    def players(self) -> int:
        return self._ahead[-1]

    @property
    def mean(self) -> float | None:
        """The mean sort key, if there are any players."""
        total = sum(key * players for key, players in self.counts)
        return total / self.players if self.players else None

    def rank(self, sort_key: int) -> int:
        return 1 + self._ahead[bisect_left(self.counts, (sort_key, 0))]


def tallies(boards: Iterable[str]) -> dict[str, Tally]:
    """The tallies of several boards in one query. That of a withdrawn board is empty."""
    found: dict[str, list[tuple[int, int]]] = {board: [] for board in boards}
    for board, key, players in sql.read_counts(found):
        found[board].append((key, players))
    return {board: Tally(counts) for board, counts in found.items()}


def scores_between(board: str, ranges: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The counts at the sort keys in these inclusive ranges."""
    within = Q(*(Q(board=board, sort_key__range=keys) for keys in ranges), _connector=Q.OR)
    return list(ScoreCount.objects.filter(within, players__gt=0).values_list("sort_key", "players"))
