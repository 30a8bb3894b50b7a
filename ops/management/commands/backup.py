import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ops.backup import Refused, write_backup


class Command(BaseCommand):
    help = "Write the whole database to a new file. The service can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="Such as golf.backup.gz; - is standard output.")

    def handle(self, *args: Any, file: str, verbosity: int, **options: Any) -> None:
        try:
            if file == "-":
                write_backup(sys.stdout.buffer)
                return
            rows = self._write(Path(file))
        except Refused as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        if verbosity:
            self.stdout.write(f"Backed up {rows} rows to {file}.")

    def _write(self, path: Path) -> int:
        """The file appears whole or not at all, and only its owner can read it."""
        if path.exists():
            raise Refused(f"{path} exists already. Choose another name.")
        with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
            try:
                rows = write_backup(draft)
                draft.flush()
                os.fsync(draft.fileno())
                Path(draft.name).rename(path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
        return rows
