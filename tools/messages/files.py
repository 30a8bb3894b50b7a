"""Reading and writing PO files."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def update(path: Path, template: Catalog) -> None:
    """Make the catalogue, or bring it up to date. Its language is its name."""
    if path.exists():
        catalogue = read(path)
    else:
        catalogue = Catalog(path.stem, project=template.project, fuzzy=False)
        catalogue.header_comment = template.header_comment
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    write(catalogue, path)
