"""The home page's charts, from the totals that `activity` stores."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from golf import calendar
from golf.calendar import DAY
from staff import activity
from staff.activity import FIRST_HOLE_WITHIN, WEEK, YEAR_DAYS
from staff.models import DayTotals

Days = list[DayTotals]


class Bar(NamedTuple):
    date: date
    name: str
    value: int
    text: str
    unfinished: bool
    """Whether it may still grow."""


@dataclass
class Chart:
    title: str
    headline: str
    bars: list[Bar]
    unit: str = ""

    def __post_init__(self) -> None:
        self.top = max(1, *(bar.value for bar in self.bars))


class ModeShare(NamedTuple):
    name: str
    games: int
    percent: int


class Charts:
    """Four weeks with a bar for each day, or a year with one for each week."""

    def __init__(self, *, of_year: bool) -> None:
        self.of_year, self._today = of_year, calendar.today()
        length = YEAR_DAYS if of_year else 4 * WEEK.days
        totals = activity.totals(self._today, length + WEEK.days)
        # Nobody who signed up in the last week has reached their second.
        self._recent, self._a_week_older = totals[-length:], totals[:length]

    def over_time(self) -> list[Chart]:
        return [
            self._count("Players", "players", averaged=self.of_year),
            self._count("Sign-ups", "sign_ups"),
            self._share(
                "First hole finished",
                "{}% finished a hole by the next day",
                self._recent,
                "holed_out",
                FIRST_HOLE_WITHIN,
            ),
            self._share(
                "Back after a week",
                "{}% played in their second week",
                self._a_week_older,
                "returned",
                2 * WEEK,
            ),
        ]

    def modes(self) -> list[ModeShare]:
        games: Counter[str] = Counter()
        for day in self._recent:
            games.update(day.games)
        return [
            ModeShare(mode.replace("_", " ").capitalize(), played, _percent(played, games.total()))
            for mode, played in games.most_common()
        ]

    def _count(self, title: str, field: str, *, averaged: bool = False) -> Chart:
        bars = []
        for days in self._groups(self._recent):
            value = round(_sum(days, field) / len(days)) if averaged else _sum(days, field)
            text = f"{value:,} a day" if averaged else f"{value:,}"
            bars.append(self._bar(days, value, text, DAY))
        words = (
            "{} in the last week, {} the week before" if self.of_year else "{} today, {} yesterday"
        )
        return Chart(title, words.format(bars[-1].text, bars[-2].text), bars)

    def _share(self, title: str, words: str, cohorts: Days, field: str, wait: timedelta) -> Chart:
        """The share of each day's sign-ups who did something, which is known after `wait`."""
        bars = []
        for days in self._groups(cohorts):
            part, whole = _sum(days, field), _sum(days, "sign_ups")
            text = f"{part:,} of {whole:,} sign-ups"
            bars.append(self._bar(days, _percent(part, whole), text, wait))
        settled = [day for day in cohorts if day.date + wait <= self._today]
        part, whole = _sum(settled, field), _sum(settled, "sign_ups")
        headline = words.format(_percent(part, whole)) if whole else "Too early to say"
        return Chart(title, headline, bars, "%")

    def _groups(self, days: Days) -> list[Days]:
        width = WEEK.days if self.of_year else 1
        return [days[start : start + width] for start in range(0, len(days), width)]

    def _bar(self, days: Days, value: int, text: str, wait: timedelta) -> Bar:
        last = days[-1].date
        name = (
            f"Week to {last.day} {last:%b %Y}"
            if self.of_year
            else f"{last:%a} {last.day} {last:%b}"
        )
        return Bar(last, name, value, text, unfinished=self._today < last + wait)


def _sum(days: Days, field: str) -> int:
    return sum(getattr(day, field) for day in days)


def _percent(part: int, whole: int) -> int:
    return round(100 * part / whole) if whole else 0
