"""Totalling the three seasons that one day belongs to, without reading a whole record."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from functools import lru_cache
from uuid import UUID

from golf.modes import Mode
from leaderboards import kinds, sql
from leaderboards.kinds import Result
from leaderboards.spans import ALL, Span, board_name, month_of, week_of


@lru_cache(maxsize=64)
def day_boards(mode: Mode, span: Span) -> dict[str, date]:
    return {board_name(mode, str(day)): day for day in span.days}


def days_played(
    mode: Mode, span: Span, entries: Mapping[str, Result], withdrawn: Collection[str]
) -> dict[date, Result]:
    """A player's best on each day of a season, but for voided holes."""
    days = day_boards(mode, span)
    return {days[b]: best for b, best in entries.items() if b in days and b not in withdrawn}


class SeasonsOfDay:
    """The week, the month and the all-time table that a day counts in."""

    def __init__(self, mode: Mode, day: date) -> None:
        self.mode = mode
        self.spans = {board_name(mode, span.label): span for span in (week_of(day), month_of(day))}
        self.all_time = board_name(mode, ALL)
        days = [day for span in self.spans.values() for day in (span.first, span.last)]
        self._ends = board_name(mode, str(min(days))), board_name(mode, str(max(days)))

    def read(
        self, player_ids: Collection[UUID]
    ) -> tuple[defaultdict[UUID, dict[str, Result]], set[str]]:
        """What `totalled` needs: each player's entries, and the boards that are withdrawn."""
        entries, withdrawn = sql.read_seasons(player_ids, [*self.spans, self.all_time], *self._ends)
        held: defaultdict[UUID, dict[str, Result]] = defaultdict(dict)
        for player, board, result in entries:
            held[player][board] = result
        return held, withdrawn

    def totalled(
        self, entries: Mapping[str, Result], withdrawn: Collection[str]
    ) -> dict[str, Result]:
        """One player's entries, with the three seasons worked out afresh."""
        fresh: dict[str, Result | None] = dict(entries)
        for board, span in self.spans.items():
            fresh[board] = kinds.total(span, days_played(self.mode, span, entries, withdrawn))
        prefix = board_name(self.mode, "")
        of_this_mode = (result for board, result in fresh.items() if board.startswith(prefix))
        fresh[self.all_time] = kinds.all_time_total(of_this_mode)
        return {board: result for board, result in fresh.items() if result}


# Every score of a day asks for the same one.
seasons_of_day = lru_cache(maxsize=16)(SeasonsOfDay)
