"""Reading a board: ranks, pages and the rows around a player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from golf.modes import Mode
from leaderboards import counts, kinds, sql
from leaderboards.counts import BAND, BANDS_OF, Tally, band_of
from leaderboards.models import Club, Entry, Withdrawal
from leaderboards.spans import board_name
from leaderboards.sql import Place, Row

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
        self._step = 1
        """How many scores each count in the tally covers."""
        self._tally = self._count()

    @property
    def players(self) -> int:
        return self._tally.players

    def score(self, key: int) -> int:
        return kinds.sort_key(self.scoring, key)

    def ranks(self, *runs: Sequence[int]) -> dict[int, int]:
        """The rank at each sort key. A run holds the keys of neighbouring rows, best first."""
        keys = {key for run in runs for key in run}
        if self._step == 1 or not keys:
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
        width = self._step
        if len(bars) > MOST_BARS:
            while bars[-1][0] // width - bars[0][0] // width >= MOST_BARS:
                width += self._step
        grouped: Counter[int] = Counter()
        for key, players in bars:
            grouped[key - key % width] += players
        return [
            {"score": self.score(key + width - 1), "up_to": self.score(key), "players": players}
            for key, players in grouped.items()
        ]

    def page(
        self, limit: int, after: Place | None = None, me: UUID | None = None, around: bool = False
    ) -> Page:
        """`around` centres the page on `me`, as far as the board's ends allow."""
        if not self.players:
            return Page([], more=False, me=None)
        rows = self._around(me, limit) if me and around else []
        if mine := next((row for row in rows if row.player_id == me), None):
            centred = rows.index(mine) - (limit - 1) // 2
            rows = rows[max(0, min(centred, len(rows) - limit)) :]
        else:
            rows, mine = self._after(after, limit + 1, None if around else me)
        return Page(rows[:limit], more=len(rows) > limit, me=mine)

    def _count(self) -> Tally:
        if name := BANDS_OF.get(self.name):
            bands = counts.tallies([name])[name]
            if min(bands.players, len(bands.counts) * BAND) > FEW_TOTALS:
                self._step = BAND
                return bands
        return counts.tallies([self.name])[self.name]

    def _after(
        self, place: Place | None, limit: int, me: UUID | None
    ) -> tuple[list[Row], Row | None]:
        return sql.rows_after(self.name, place, limit, also=me)

    def _around(self, player_id: UUID, limit: int) -> list[Row]:
        """Half a page on each side will do, except near an end, where the page is off centre."""
        reach = limit // 2 + 1
        rows = sql.rows_around(self.name, player_id, reach)
        near_an_end = 0 < len(rows) < min(2 * reach + 1, self.players)
        return sql.rows_around(self.name, player_id, limit) if near_an_end else rows


class ClubBoard(Board):
    """A club's members, ranked among themselves. They are few enough to sort here."""

    def __init__(self, mode: Mode, label: str, club: Club) -> None:
        name = board_name(mode, label)
        entries = Entry.objects.filter(board=name, player__in=club.members).values_list(
            "sort_key", "achieved_at", "player", "player__username", "game", "round", "days"
        )
        withdrawn = Withdrawal.objects.filter(board=name).exists()
        self._rows = [] if withdrawn else sorted(Row(*entry) for entry in entries)
        super().__init__(mode, label)

    def _count(self) -> Tally:
        return Tally(Counter(row.sort_key for row in self._rows).items())

    def _after(
        self, place: Place | None, limit: int, me: UUID | None
    ) -> tuple[list[Row], Row | None]:
        rows = [row for row in self._rows if place is None or row.place > place]
        return rows[:limit], next((row for row in self._rows if row.player_id == me), None)

    def _around(self, player_id: UUID, limit: int) -> list[Row]:
        return self._rows
