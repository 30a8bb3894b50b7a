"""Reading the server's templates for words that are not marked."""

import re
from collections.abc import Iterator
from pathlib import Path

MARKED_OR_CODE = re.compile(
    r"\{% blocktranslate.*?endblocktranslate %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}|<!--.*?-->", re.S
)
TAG_OR_ADDRESS = re.compile(r"<[^<>]*>|&\w+;|/#/\S*")
SPOKEN_ATTRIBUTE = re.compile(r'\b(?:alt|aria-label|placeholder|title)="([^"]*)"')


def unmarked(path: Path) -> Iterator[tuple[int, str]]:
    text = MARKED_OR_CODE.sub(_line_breaks, path.read_text())
    text = TAG_OR_ADDRESS.sub(
        lambda tag: " ".join(SPOKEN_ATTRIBUTE.findall(tag[0])) + _line_breaks(tag), text
    )
    for number, line in enumerate(text.splitlines(), 1):
        if re.search("[A-Za-z]{2}", line):
            yield number, line.strip()


def _line_breaks(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
