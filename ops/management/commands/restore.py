import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ops.backup import Refused, restore_backup
from ops.database import describe
from ops.management.commands.go_live import HELD


class Command(BaseCommand):
    help = "Load a backup, from SQLite or PostgreSQL, into a database that has no players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="What `backup` wrote; - is standard input.")

    def handle(self, *args: Any, file: str, verbosity: int, **options: Any) -> None:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as backup:
                rows = restore_backup(backup)
        except Refused as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        if verbosity:
            self.stdout.write(f"Restored {rows} rows to {describe()}.")
            self.stdout.write(HELD)
