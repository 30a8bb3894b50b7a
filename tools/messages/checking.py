"""What is wrong with a catalogue."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

from languages.catalogues import forms, is_for_browser, is_translated

PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\(\w+\)s|<[^<>]+>|[{}]")


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    for wanted in filter(lambda message: message.id, template):
        english = forms(wanted.id)
        message = catalogue.get(english[0], wanted.context)
        if message is None or _differs(message, wanted):
            yield f"{english[0]!r} is new or has changed: run `make messages`."
        elif not is_translated(message):
            yield f"{english[0]!r} has no translation."
        else:
            yield from _placeholder_faults(message)


def _differs(message: Message, wanted: Message) -> bool:
    return forms(message.id) != forms(wanted.id) or is_for_browser(wanted) > is_for_browser(message)


def _placeholder_faults(message: Message) -> Iterator[str]:
    """A singular may spell its number out, but the last form of a plural must show it."""
    expected, texts = set(PLACEHOLDER.findall(forms(message.id)[-1])), forms(message.string)
    for place, text in enumerate(texts, 1):
        differing = expected ^ set(PLACEHOLDER.findall(text))
        if place < len(texts):
            differing -= expected & {"{n}"}
        if differing:
            yield f"{text!r} differs from the English in {', '.join(sorted(differing))}."
