"""The engine's words. They are English, unless a program that has catalogues gives it theirs."""

import re
from collections.abc import Callable

_translate: Callable[[str], str] = str
_write_number: Callable[[int], str] = "{:,}".format


def translate_with(gettext: Callable[[str], str], write_number: Callable[[int], str]) -> None:
    global _translate, _write_number
    _translate, _write_number = gettext, write_number


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogues, to be said later."""
    return message


def say(message: str, /, **values: object) -> str:
    """A message with its placeholders filled."""
    translated = _translate(message)
    shown = {name: _write_number(v) if isinstance(v, int) else v for name, v in values.items()}
    text = translated.format(**shown)
    # Messages have "a {rank}", so that no other language needs English's two articles.
    return re.sub(r"\ba (?=Ace|8)", "an ", text) if translated == message else text
