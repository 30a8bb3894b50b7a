"""Numbers, and text that was stored in English, in the language that is being spoken."""

import re
from collections.abc import Iterable
from functools import cache

from django.utils.formats import number_format
from django.utils.translation import gettext, pgettext

from languages import catalogues


def number(value: int) -> str:
    return number_format(value, force_grouping=True)


def ordinal(n: int) -> str:
    words = {
        "one": pgettext("ordinal: one", "{n}st"),
        "two": pgettext("ordinal: two", "{n}nd"),
        "few": pgettext("ordinal: few", "{n}rd"),
        "many": pgettext("ordinal: many", "{n}th"),
        "other": pgettext("ordinal: other", "{n}th"),
    }
    category = catalogues.locale_of(catalogues.current()).ordinal_form(n)
    return words.get(category, words["other"]).format(n=n)


def reworded(english: str, messages: Iterable[str] = ()) -> str:
    """Text that is a message, or one of these messages with its placeholders filled."""
    for message in messages:
        if found := pattern_of(message).fullmatch(english):
            values = {name: gettext(value) for name, value in found.groupdict().items()}
            return gettext(message).format(**values)
    return gettext(english)


@cache
def pattern_of(message: str) -> re.Pattern[str]:
    """It matches the English message with anything but a full stop in each placeholder."""
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^.]+?)", re.escape(message)))
