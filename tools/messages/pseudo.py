"""A pseudo-language for tests: English that is accented, bracketed and longer."""

import re
from pathlib import Path

from babel.messages import Catalog

from languages.catalogues import forms
from tools.messages import files
from tools.messages.checking import PLACEHOLDER

LANGUAGE = "en-XA"
ACCENTS = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")


def stretched(text: str) -> str:
    """Every other vowel is doubled, so that words grow as German's do, and more words follow."""
    pieces = re.split(f"({PLACEHOLDER.pattern})", text)
    pieces[::2] = [
        re.sub(r"([aeiou])([^aeiou ]*[aeiou]?)", r"\1\1\2", piece).translate(ACCENTS)
        for piece in pieces[::2]
    ]
    return f"[{''.join(pieces)}{' óó' * (len(text) // 25)}]"


def write(template: Catalog, folder: Path) -> None:
    catalogue = Catalog("en", fuzzy=False)
    for message in filter(lambda message: message.id, template):
        texts = tuple(map(stretched, forms(message.id)))
        translation = texts if message.pluralizable else texts[0]
        catalogue.add(message.id, translation, message.locations, context=message.context)
    files.write(catalogue, folder / f"{LANGUAGE.replace('-', '_')}.po")
