"""Reading a board: ranks, pages and the rows around a player."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from uuid import UUID

from golf.modes import Mode
from leaderboards import sql
from leaderboards.models import Club, Entry, Withdrawal
from leaderboards.ranking import sort_key
from leaderboards.sql import Place, Row


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    more: bool
    me: Row | None


class Board:
    """Everyone's entries. Ranks come from the counts, so no read grows with the board."""

    def __init__(self, mode: Mode, name: str) -> None:
        self.mode, self.name = mode, name
        self.counts = self._counts()
        self._ahead = [0, *accumulate(players for _, players in self.counts)]

    @property
    def players(self) -> int:
        return self._ahead[-1]

    @property
    def distribution(self) -> list[dict[str, int]]:
        return [{"score": self.score(key), "players": players} for key, players in self.counts]

    def rank(self, key: int) -> int:
        return 1 + self._ahead[bisect_left(self.counts, (key, 0))]

    def score(self, key: int) -> int:
        return sort_key(self.mode, key)

    def page(
        self, limit: int, after: Place | None = None, me: UUID | None = None, around: bool = False
    ) -> Page:
        """`around` centres the page on `me`, as far as the board's ends allow."""
        if not self.counts:
            return Page([], more=False, me=None)
        rows = sorted(self._around(me, limit)) if me and around else []
        if mine := next((row for row in rows if row.player_id == me), None):
            centred = rows.index(mine) - (limit - 1) // 2
            rows = rows[max(0, min(centred, len(rows) - limit)) :]
        else:
            mine = self._row_of(me) if me and not around else None
            rows = self._after(after, limit + 1)
        return Page(rows[:limit], more=len(rows) > limit, me=mine)

    def _counts(self) -> list[tuple[int, int]]:
        return sql.counts(self.name)

    def _row_of(self, player_id: UUID) -> Row | None:
        return sql.row_of(self.name, player_id)

    def _after(self, place: Place | None, limit: int) -> list[Row]:
        return sql.rows_after(self.name, place, limit)

    def _around(self, player_id: UUID, limit: int) -> list[Row]:
        """Half a page on each side will do, except near an end, where the page is off centre."""
        reach = limit // 2 + 1
        rows = sql.rows_around(self.name, player_id, reach)
        near_an_end = 0 < len(rows) < min(2 * reach + 1, self.players)
        return sql.rows_around(self.name, player_id, limit) if near_an_end else rows


class ClubBoard(Board):
    """A club's members, ranked among themselves. They are few enough to sort here."""

    def __init__(self, mode: Mode, name: str, club: Club) -> None:
        entries = Entry.objects.filter(board=name, player__in=club.members).values_list(
            "sort_key", "achieved_at", "player_id", "player__username", "game_id", "round_id"
        )
        withdrawn = Withdrawal.objects.filter(board=name).exists()
        self._rows = [] if withdrawn else sorted(Row(*entry) for entry in entries)
        super().__init__(mode, name)

    def _counts(self) -> list[tuple[int, int]]:
        return list(Counter(row.sort_key for row in self._rows).items())

    def _row_of(self, player_id: UUID) -> Row | None:
        return next((row for row in self._rows if row.player_id == player_id), None)

    def _after(self, place: Place | None, limit: int) -> list[Row]:
        return [row for row in self._rows if place is None or row.place > place][:limit]

    def _around(self, player_id: UUID, limit: int) -> list[Row]:
        return self._rows
