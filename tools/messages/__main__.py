"""`python -m tools.messages`."""

from pathlib import Path

import click

from tools.messages import (
    FOLDER,
    TEMPLATE,
    checking,
    extracting,
    files,
    pseudo,
)
from tools.messages.unmarked import everywhere

PATH = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.group()
def main() -> None:
    """Keep the catalogues in step with the source."""


@main.command()
@click.argument("new", nargs=-1)
def update(new: tuple[str, ...]) -> None:
    """Update every catalogue from the source, and start each NEW one, such as pt_BR."""
    template = extracting.template()
    if TEMPLATE.exists():
        template.creation_date = files.read(TEMPLATE).creation_date
    files.write(template, TEMPLATE)
    for path in {*FOLDER.glob("*.po"), *(FOLDER / f"{tag.replace('-', '_')}.po" for tag in new)}:
        files.update(path, template)


@main.command()
@click.argument("catalogues", nargs=-1, type=PATH)
def check(catalogues: tuple[Path, ...]) -> None:
    """List the missing translations, and those whose placeholders differ from the English."""
    template = extracting.template()
    _report(
        [
            f"{path.name}: {fault}"
            for path in catalogues or sorted(FOLDER.glob("*.po"))
            for fault in checking.faults(files.read(path), template)
        ]
    )


@main.command()
@click.argument("places", nargs=-1, type=PATH)
def unmarked(places: tuple[Path, ...]) -> None:
    """List the words for players that are outside the catalogues, in these files or folders."""
    paths = extracting.source_files()
    _report(list(everywhere(p for p in paths if not places or any(map(p.is_relative_to, places)))))


@main.command("pseudo")
@click.argument("folder", type=PATH)
def write_pseudo(folder: Path) -> None:
    """Write the pseudo-language's catalogue into FOLDER, for GOLF_CATALOGUES."""
    pseudo.write(extracting.template(), folder)


def _report(faults: list[str]) -> None:
    for fault in faults:
        click.echo(fault)
    raise SystemExit(bool(faults))


main()
