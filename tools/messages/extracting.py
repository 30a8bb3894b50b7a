"""Collecting every marked message from the Python, the templates and the browser's scripts."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from tools.messages import ROOT, scripts

IN_ENGLISH = ("staff/", "golf/cli/")
TEMPLATES = (".html", ".md", ".txt")
KEYWORDS = DEFAULT_KEYWORDS | {"gettext_lazy": None, "gettext_noop": None, "say": None}


def source_files() -> list[Path]:
    """The files of the packages that are installed, less the admin and the terminal."""
    packages = [path.parent for path in ROOT.glob("*/__init__.py")]
    return sorted(
        path
        for package in packages
        if package.name not in ("benchmarks", "tests", "tools")
        for path in package.rglob("*.*")
        if path.suffix in (".py", ".js") or (path.suffix in TEMPLATES and "templates" in path.parts)
        if "migrations" not in path.parts and not name_of(path).startswith(IN_ENGLISH)
    )


def name_of(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def template() -> Catalog:
    catalogue = Catalog(project="Daily Golf", header_comment="# Daily Golf's messages.")
    for path in source_files():
        for message in _messages(path):
            place = [(name_of(path), None)]
            notes = [note.removeprefix("Translators:").strip() for note in message.auto_comments]
            catalogue.add(message.id, None, place, auto_comments=notes, context=message.context)  # type: ignore[arg-type]
    return catalogue


def _messages(path: Path) -> Iterator[Message]:
    if path.suffix == ".js":
        yield from scripts.messages(path)
        return
    source = path.read_text()
    if path.suffix in TEMPLATES:
        # Django turns a template into calls among filler, which Python's tokenizer can read.
        source = re.sub(r"(?m)^[ \t]+", "", templatize(source)).replace("gettext(u", "gettext(")
    elif "gettext" not in source and "say(" not in source:
        return
    found = extract("python", BytesIO(source.encode()), KEYWORDS, comment_tags=["Translators:"])
    for _, text, notes, context in found:
        yield Message(text, context=context, auto_comments=notes)
