"""The phrases that messages for a chat share."""

from collections.abc import Sequence
from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from languages.wording import ordinal

MOST_RESULTS_IN_CHAT = 10


def day_name(day: date) -> str:
    # Translators: as in "Tuesday 5 January". l is the weekday, j the day, F the month's name and
    # n its number. Put a backslash before any Latin letter that stands for itself.
    return format_date(day, pgettext("date format", "l j F"))


def month_name(day: date) -> str:
    return date_format(day, "YEAR_MONTH_FORMAT")


def placings(places: Sequence[tuple[int, str, str]], players: int) -> list[str]:
    lines = [
        _("{place} {name}, {score}").format(place=ordinal(place), name=name, score=score)
        for place, name, score in places[:MOST_RESULTS_IN_CHAT]
    ]
    others = players - len(lines)
    return [*lines, and_more(others)] if others else lines


def and_more(n: int) -> str:
    return _("and {n} more").format(n=n)


def strokes(n: int) -> str:
    return ngettext("{n} stroke", "{n} strokes", abs(n)).format(n=n)


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", abs(n)).format(n=n)
