"""Backups that either database can write and either can read.

A backup is gzipped JSON lines: a header that names the migrations applied; for each table a line
that names its columns, then a list for each row; and a last line that says the backup is whole.
Rows keep their ids and their microseconds, so boards list their ties in the same order.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from notifications.models import Hold
from ops.database import describe, migrating_alone

FORMAT = "daily-golf-backup-1"
BATCH = 2000
# Players are given these after the backup is made, so a restore would give them out again.
LEFT_OUT = ("daily.pooledorder",)

Migration = tuple[str, str]

# It and those before it only add tables, so they can precede the rows of any version's backup.
HOLD_MIGRATION = ("notifications", "0002_hold")


class Refused(Exception):
    """Says why, in a sentence for the operator."""


def write_backup(file: IO[bytes]) -> int:
    """Write the database as it stood at one moment, and return how many rows that was."""
    rows = 0
    with _snapshot(), gzip.open(file, "wt", compresslevel=6, encoding="utf-8") as out:

        def write(line: object) -> None:
            out.write(json.dumps(line, default=_as_text, separators=(",", ":")) + "\n")

        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not applied:
            raise Refused(f"There is nothing to back up in {describe()}.")
        write({"format": FORMAT, "migrations": applied})
        for model in _tables(_models_at(loader, applied)):
            if model._meta.label_lower in LEFT_OUT:
                continue
            fields = model._meta.concrete_fields
            names = [field.attname for field in fields]
            write({"table": model._meta.label_lower, "columns": names})
            stored = model._base_manager.order_by().values_list(*names)
            for row in stored.iterator(BATCH):
                write([field.get_prep_value(cell) for field, cell in zip(fields, row, strict=True)])
                rows += 1
        write({"rows": rows})
    return rows


def restore_backup(file: IO[bytes]) -> int:
    """Fill a database that has no players, then bring it up to this version. Returns the rows.

    The outbox is held in the same transaction, so that no copy ever posts to clubs' real chats.
    """
    try:
        with gzip.open(file, "rt", encoding="utf-8") as text:
            lines = map(json.loads, text)
            header = next(lines, None)
            if not isinstance(header, dict) or header.get("format") != FORMAT:
                raise Refused("That is not a Daily Golf backup.")
            with migrating_alone():
                models = _migrate_to([(app, name) for app, name in header["migrations"]])
                with transaction.atomic():
                    rows = _load(models, lines)
                    Hold.objects.get_or_create()
                call_command("migrate", verbosity=0, interactive=False)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError) as error:
        raise Refused(f"That is not a whole Daily Golf backup: {error}") from error
    except (DataError, IntegrityError, FieldDoesNotExist, ValidationError) as error:
        reason = str(error).partition("\n")[0]
        raise Refused(f"The database refused the backup's rows: {reason}") from error
    return rows


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one moment and keeps no writer waiting."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)


def _models_at(loader: MigrationLoader, migrations: list[Migration]) -> Apps:
    """The models as those migrations left them, which need not be as this version has them."""
    if unknown := [".".join(key) for key in migrations if key not in loader.graph.nodes]:
        raise Refused(f"The data is from a later version of Daily Golf, with {unknown[0]}.")
    return loader.project_state(migrations).apps


def _tables(models: Apps) -> list[type[Model]]:
    tables = models.get_models(include_auto_created=True)
    return sorted((t for t in tables if not t._meta.proxy), key=lambda t: t._meta.db_table)


def _migrate_to(migrations: list[Migration]) -> Apps:
    executor = MigrationExecutor(connection)
    migrations = sorted({*migrations, *executor.loader.graph.forwards_plan(HOLD_MIGRATION)})
    models = _models_at(executor.loader, migrations)
    _require_no_players(models)
    if executor.loader.applied_migrations.keys() - set(migrations):
        raise Refused(
            "The backup is from an earlier version, so it needs a database with no tables yet."
        )
    # Each app's last migration: Django takes an earlier one as a point to go back to.
    nodes = executor.loader.graph.node_map
    earlier = {up.key for key in migrations for up in nodes[key].parents if up.key[0] == key[0]}
    executor.migrate([key for key in migrations if key not in earlier])
    return models


def _require_no_players(models: Apps) -> None:
    players = models.get_model(settings.AUTH_USER_MODEL)
    exists = players._meta.db_table in connection.introspection.table_names()
    if exists and players._base_manager.exists():
        raise Refused(f"There are players in {describe()}. Restore into a new database.")


def _load(models: Apps, lines: Iterator[Any]) -> int:
    """Foreign keys are checked at the commit, so the tables may come in any order."""
    tables, rows = _tables(models), 0
    with connection.cursor() as cursor:
        # Migrating made permissions and a first start may have dealt holes: the backup's win.
        for model in tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        heading = next(lines, None)

        def section() -> Iterator[list[Any]]:
            nonlocal heading
            while isinstance(line := next(lines, None), list):
                yield line
            heading = line

        while heading and "table" in heading:
            rows += _insert(models.get_model(heading["table"]), heading["columns"], section())
        # Reading to the very end is what checks the file's CRC.
        if heading != {"rows": rows} or next(lines, None) is not None:
            raise EOFError("it stops short")
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
    return rows


def _insert(model: type[Model], columns: list[str], rows: Iterable[list[Any]]) -> int:
    """In SQL, so that no default or automatic time can replace a stored value."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[name] for name in columns], connection.ops.quote_name
    statement = (
        f"INSERT INTO {quote(model._meta.db_table)}"
        f" ({', '.join(quote(str(field.column)) for field in fields)})"
        f" VALUES ({', '.join(['%s'] * len(fields))})"
    )
    prepared = (
        [
            field.get_db_prep_save(field.to_python(cell), connection)
            for field, cell in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(prepared, BATCH)):
            cursor.executemany(statement, batch)
            count += len(batch)
    return count
