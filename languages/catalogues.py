"""The catalogues: one PO file for each language, which serves both the server and the browser.

A process compiles a catalogue in memory when its language is first wanted. So there is no build
step, and no machine needs gettext's programs.
"""

from contextlib import AbstractContextManager
from functools import cache
from gettext import GNUTranslations, c2py
from io import BytesIO
from typing import Any

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils import translation
from django.utils.translation import trans_real

ENGLISH = "en"
CONTEXT_SEPARATOR = "\x04"


@cache
def sources() -> dict[str, bytes]:
    """Each file by its language's tag, such as `zh-Hans` for `zh_Hans.po`. English has none."""
    paths = [path for folder in settings.CATALOGUE_FOLDERS for path in folder.glob("*.po")]
    return dict(sorted({path.stem.replace("_", "-"): path.read_bytes() for path in paths}.items()))


def offered() -> list[str]:
    return [ENGLISH, *sources()]


def speaking(language: str) -> AbstractContextManager[None]:
    """Within this, `gettext` and templates use the language if it is offered, or English."""
    if language not in sources():
        return translation.override(settings.LANGUAGE_CODE)
    _give_to_django(language)
    return translation.override(language)


def current() -> str:
    """The tag of the language that is being spoken. Django keeps it in lower case."""
    spoken = translation.get_language()
    return next((language for language in sources() if language.lower() == spoken), ENGLISH)


def locale_of(language: str) -> Locale:
    """What Unicode's CLDR knows of the language, whose region it may not know."""
    return Locale(language.split("-")[0])


@cache
def _give_to_django(language: str) -> None:
    compiled = BytesIO()
    write_mo(compiled, _read(language))
    compiled.seek(0)
    trans_real.translation(language).merge(GNUTranslations(compiled))


def for_browser(language: str) -> dict[str, Any]:
    """The messages that scripts use, in the shape that web/static/web/js/language.js reads."""
    catalogue, category_of = _read(language), locale_of(language).plural_form
    form_of = c2py(catalogue.plural_expr)
    return {
        "language": language,
        "forms": {category_of(n): form_of(n) for n in range(200)},
        "messages": {
            _key(message): message.string
            for message in catalogue
            if is_for_browser(message) and is_translated(message)
        },
    }


def is_for_browser(message: Message) -> bool:
    return any(path.endswith(".js") for path, _ in message.locations)


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def forms(text: Any) -> list[str]:
    """A message's text or its translation: one string, or one for each form of a plural."""
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def _key(message: Message) -> str:
    return CONTEXT_SEPARATOR.join(filter(None, [message.context, forms(message.id)[0]]))


def _read(language: str) -> Catalog:
    return read_po(BytesIO(sources()[language]), ignore_obsolete=True, abort_invalid=True)
