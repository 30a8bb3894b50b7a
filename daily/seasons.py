"""Which days, weeks and months of the shared holes are final."""

from datetime import date
from typing import NamedTuple

from daily import schedule
from daily.models import Hole
from golf.calendar import DAY
from golf.modes import MODES, SHARED_MODES, Mode
from leaderboards.spans import Span, board_name, month_of, week_of


class Season(NamedTuple):
    mode: Mode
    span: Span

    @property
    def board(self) -> str:
        return board_name(self.mode, self.span.label)

    @property
    def order(self) -> tuple[int, str]:
        """Sorts the newest first."""
        return -self.span.last.toordinal(), self.board


def last_final_day(mode: Mode) -> date:
    """This day and all before it are final, and so is every season that has ended by then."""
    yesterday = schedule.today() - DAY
    hole = Hole.objects.filter(mode=mode.name, date=yesterday).first()
    return yesterday if hole is None or hole.is_final else yesterday - DAY


def final_seasons(since: date) -> list[Season]:
    """The final weeks and months whose last day is `since` or later, newest first."""
    seasons = []
    for mode in (MODES[name] for name in SHARED_MODES):
        last_day = last_final_day(mode)
        for span_of in (week_of, month_of):
            span = span_of(since)
            while span.last <= last_day:
                seasons.append(Season(mode, span))
                span = span_of(span.last + DAY)
    return sorted(seasons, key=lambda season: season.order)
