"""Reading a board: ranks, pages and the rows around a player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from golf.modes import Mode
from leaderboards import counts, kinds, sql
from leaderboards.clubs.stays import members_during
from leaderboards.counts import BAND, BANDS_OF, Tally, band_of
from leaderboards.models import Club, Entry, Withdrawal
from leaderboards.periods import Period
from leaderboards.spans import board_name
from leaderboards.sql import Place, Reading, Row

MOST_BARS = 50
# An all-time board with no more different totals than this is read whole, without its bands.
FEW_TOTALS = 500


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    more: bool
    me: Row | None

    @property
    def shown(self) -> list[Row]:
        return [*self.rows, self.me] if self.me else self.rows


class Board:
    """Everyone's entries. Ranks come from the counts, so no read grows with the board."""

    def __init__(self, mode: Mode, label: str) -> None:
        self.mode, self.label, self.name = mode, label, board_name(mode, label)
        self.is_season, self.scoring = kinds.is_season(mode, label), kinds.scoring_of(mode, label)
        self._counted_as = BANDS_OF.get(self.name, self.name)

    @cached_property
    def _tally(self) -> Tally:
        """Reading a page sets this too, from the same statement as its rows."""
        return self._tally_of(counts.tallies([self._counted_as])[self._counted_as].counts)

    @property
    def players(self) -> int:
        return self._tally.players

    def score(self, key: int) -> int:
        return kinds.sort_key(self.scoring, key)

    def ranks(self, *runs: Sequence[int]) -> dict[int, int]:
        """The rank at each sort key. A run holds the keys of neighbouring rows, best first."""
        keys = {key for run in runs for key in run}
        if self._tally.width == 1 or not keys:
            return {key: self._tally.rank(key) for key in keys}
        ranges = [(band_of(run[0]), run[-1]) for run in runs if run]
        near = Tally(counts.scores_between(self.name, ranges))
        return {
            key: self._tally.rank(band_of(key)) + near.rank(key) - near.rank(band_of(key))
            for key in keys
        }

    @property
    def distribution(self) -> list[dict[str, int]]:
        bars = self._tally.counts
        if not self.is_season:
            return [{"score": self.score(key), "players": players} for key, players in bars]
        width = self._tally.width
        if len(bars) > MOST_BARS:
            while bars[-1][0] // width - bars[0][0] // width >= MOST_BARS:
                width += self._tally.width
        return [
            {"score": self.score(key + width - 1), "up_to": self.score(key), "players": players}
            for key, players in self.bands(width).items()
        ]

    def bands(self, width: int) -> Counter[int]:
        """The players in each run of `width` sort keys, by its first key, best first."""
        grouped: Counter[int] = Counter()
        for key, players in self._tally.counts:
            grouped[key - key % width] += players
        return grouped

    def page(
        self, limit: int, after: Place | None = None, me: UUID | None = None, around: bool = False
    ) -> Page:
        """`around` centres the page on `me`, as far as the board's ends allow."""
        centred = self._around(me, limit) if me and around else None
        if centred and centred.theirs:
            reading, rows = centred, centred.rows
            first = rows.index(centred.theirs) - (limit - 1) // 2
            rows = rows[max(0, min(first, len(rows) - limit)) :]
        else:
            reading = self._after(after, limit + 1, me)
            rows = reading.rows
        self._tally = self._tally_of(reading.counts)
        if not self.players:
            return Page([], more=False, me=None)
        return Page(rows[:limit], more=len(rows) > limit, me=reading.theirs)

    def _tally_of(self, stored: list[tuple[int, int]]) -> Tally:
        if self._counted_as == self.name:
            return Tally(stored)
        bands = Tally(stored, width=BAND)
        if min(bands.players, len(stored) * BAND) > FEW_TOTALS:
            return bands
        return counts.tallies([self.name])[self.name]

    def _after(self, place: Place | None, limit: int, me: UUID | None) -> Reading:
        return sql.read_after(self.name, place, limit, me, self._counted_as)

    def _around(self, me: UUID, limit: int) -> Reading:
        """Half a page on each side will do, except near an end, where the page is off centre."""
        reach = limit // 2 + 1
        reading = sql.read_around(self.name, me, reach, self._counted_as)
        everyone = sum(players for _, players in reading.counts)
        near_an_end = 0 < len(reading.rows) < min(2 * reach + 1, everyone)
        return sql.read_around(self.name, me, limit, self._counted_as) if near_an_end else reading


class ClubBoard(Board):
    """A club's members, ranked among themselves. They are few enough to sort here."""

    def __init__(self, mode: Mode, period: Period, club: Club) -> None:
        super().__init__(mode, period.label)
        members = members_during(club, period)
        entries = Entry.objects.filter(board=self.name, player__in=members).values_list(
            "sort_key", "achieved_at", "player", "player__username", "game", "round", "days"
        )
        withdrawn = Withdrawal.objects.filter(board=self.name).exists()
        self._rows = [] if withdrawn else sorted(Row(*entry) for entry in entries)
        self._tally = Tally(Counter(row.sort_key for row in self._rows).items())
        self._counted_as = self.name  # It has no bands.

    def _after(self, place: Place | None, limit: int, me: UUID | None) -> Reading:
        rows = [row for row in self._rows if place is None or row.place > place]
        mine = next((row for row in self._rows if row.player_id == me), None)
        return Reading(rows[:limit], mine, self._tally.counts)

    def _around(self, me: UUID, limit: int) -> Reading:
        return self._after(None, len(self._rows), me)
