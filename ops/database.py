"""Getting the database ready, at the start and after an outage."""

import fcntl
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import call_command
from django.db import OperationalError, connection

MIGRATION_LOCK = int.from_bytes(b"golf")


def migrate() -> None:
    with migrating_alone():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Services that start together take turns. Either lock goes when its process does."""
    if connection.vendor == "sqlite":
        try:
            lock = Path(f"{connection.settings_dict['NAME']}-lock").open("a")  # noqa: SIM115
        except OSError as error:
            raise OperationalError(error.strerror) from error
        with lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    # A lock on a session would outlive us behind PgBouncer, so a transaction of its own holds it.
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN; SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def describe() -> str:
    """Where the data is, without a password."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(config["NAME"])
    return f"PostgreSQL database {config['NAME']} on {config['HOST'] or 'this machine'}"
