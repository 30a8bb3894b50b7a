"""Running Django's commands, with a one-line message when the database cannot be used."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.core.management import execute_from_command_line
from django.db import DataError, Error, IntegrityError

from config.startup import load_settings
from ops import database


@contextmanager
def needing_database() -> Iterator[None]:
    """Stop with one line if the database cannot be used."""
    try:
        yield
    except (DataError, IntegrityError):  # The database works; the fault is in the code.
        raise
    except Error as error:
        reason = str(error).partition("\n")[0].removeprefix("connection failed: ").rstrip(".")
        reason = reason.removeprefix("Unable to create the django_migrations table (").rstrip()
        sys.exit(f"Cannot use {database.describe()}: {reason}. {_advice(reason)}.")


def _advice(reason: str) -> str:
    if "no such table" in reason or reason.startswith('relation "'):
        return "Run `golf manage migrate`, or `golf serve` once"
    if reason.startswith(("permission denied for", "must be owner of", "no schema has been")):
        return "This user must own the database and its tables: see ALTER DATABASE ... OWNER TO"
    if reason.startswith("its encoding is"):
        return "Make one with: createdb --encoding=UTF8 --template=template0"
    if "disk is full" in reason or "No space left" in reason:
        return "Free some space on its disk"
    return "Check DATABASE_URL" if os.getenv("DATABASE_URL") else "Check GOLF_DATA_DIR"


def manage(arguments: Sequence[str], program: str) -> None:
    load_settings()
    command = [program, *arguments]
    if "--traceback" in arguments:
        execute_from_command_line(command)
    else:
        with needing_database():
            execute_from_command_line(command)
