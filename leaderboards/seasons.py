"""Totalling the three seasons that one day belongs to, without reading a whole record."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from functools import lru_cache
from uuid import UUID

from golf.modes import Mode
from leaderboards import kinds
from leaderboards.kinds import Result
from leaderboards.models import Entry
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
        days = {board for span in self.spans.values() for board in day_boards(mode, span)}
        entries = Entry.objects.values_list(
            "player", "board", "sort_key", "achieved_at", "days", "month_points"
        )
        self._named = entries.filter(board__in=sorted({*days, *self.spans, self.all_time}))
        self._months = entries.filter(month_points__isnull=False)

    def entries_of(self, player_ids: Collection[UUID]) -> defaultdict[UUID, dict[str, Result]]:
        """What `totalled` reads: the seasons, the days of the week and month, and every month.

        The days come without their games, which no total needs and which are dear to read.
        """
        named, months = (rows.filter(player__in=player_ids) for rows in (self._named, self._months))
        held: defaultdict[UUID, dict[str, Result]] = defaultdict(dict)
        # Given an OR in place of this union, SQLite would read all of a player's entries.
        for player, board, key, achieved_at, days, points in named.union(months, all=True):
            held[player][board] = Result(key, achieved_at, days=days, month_points=points)
        return held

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


# Every score of a day asks for the same one, and its queries are dear to build.
seasons_of_day = lru_cache(maxsize=16)(SeasonsOfDay)
