"""Keeping the catalogues in step with the source. docs/contributors/languages.md explains it."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "languages" / "po"
TEMPLATE = FOLDER / "messages.pot"
