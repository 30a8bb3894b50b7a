"""Plain SQL for the busiest routes, where building a query in the ORM costs more than running it.

An app keeps its statements in its own `sql.py`. Each runs unchanged on SQLite and PostgreSQL, which
keeps its plan.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from api.database import prepared_statements

M = TypeVar("M", bound=Model)

ROW_LOCK = re.compile(r"\sFOR NO KEY UPDATE( OF \w+)?")


def read(statement: str, *values: Any) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    with prepared_statements(), database.cursor() as cursor, database.wrap_database_errors:
        cursor.execute(*_suited_to(database, statement, values))
        return list(cursor.fetchall())


def write(statement: str, *values: Any) -> int:
    """Returns how many rows it changed."""
    database = connections[DEFAULT_DB_ALIAS]
    # SQLite's writers queue only as a transaction begins. PostgreSQL is spared the round trips.
    queued = transaction.atomic(savepoint=False) if database.vendor == "sqlite" else nullcontext()
    with queued, prepared_statements(), database.cursor() as cursor:
        cursor.execute(*_suited_to(database, statement, values))
        return int(cursor.rowcount)


def insert_unless_there(new: Model) -> bool:
    """False if a unique constraint keeps the row out. It must have its primary key already."""
    fields = new._meta.concrete_fields
    names = ", ".join(f'"{field.column}"' for field in fields)
    statement = f"INSERT INTO {new._meta.db_table} ({names}) VALUES ({marks(len(fields))})"
    if added := write(f"{statement} ON CONFLICT DO NOTHING", *stored_values(new, fields)):
        new._state.adding, new._state.db = False, DEFAULT_DB_ALIAS
    return bool(added)


def update(row: Model, *names: str) -> None:
    """Store these fields of a row that the caller has locked."""
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    write(
        f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s",
        *stored_values(row, fields),
        row.pk,
    )


def stored_values(row: Model, fields: Sequence[Any]) -> list[Any]:
    database, is_new = connections[DEFAULT_DB_ALIAS], row._state.adding
    return [field.get_db_prep_save(field.pre_save(row, is_new), database) for field in fields]


def marks(count: int, each: str = "%s") -> str:
    """The placeholders for a list of values, or for a list of rows."""
    return ", ".join([each] * count)


def _suited_to(
    database: BaseDatabaseWrapper, statement: str, values: Sequence[Any]
) -> tuple[str, Sequence[Any]]:
    """SQLite has no row locks, and keeps ids and times as text."""
    if database.vendor != "sqlite":
        return statement, values

    def stored(value: Any) -> Any:
        if isinstance(value, datetime):
            return database.ops.adapt_datetimefield_value(value)
        return value.hex if isinstance(value, UUID) else value

    return ROW_LOCK.sub("", statement), [stored(value) for value in values]


class Table(Generic[M]):
    """A model's whole rows, so that no statement has to change when the model gains a field.

    If some fields are named, it is those alone.
    """

    def __init__(self, model: type[M], *names: str) -> None:
        self._model, self._name = model, model._meta.db_table
        named: list[Any] = [model._meta.get_field(name) for name in names]
        self._fields = named or model._meta.concrete_fields
        self._attributes = [field.attname for field in self._fields]
        self.width = len(self._fields)
        self.columns = ", ".join(f'{self._name}."{field.column}"' for field in self._fields)

    def load(self, row: Sequence[Any]) -> M:
        """The instance in a whole row, just as the ORM would give it."""
        return self._model.from_db(DEFAULT_DB_ALIAS, self._attributes, self.values(row))

    def values(self, row: Sequence[Any]) -> list[Any]:
        """A row of `columns`, as Python's values."""
        values = list(row)
        for index, convert, column, database in self._conversions:
            values[index] = convert(values[index], column, database)
        return values

    @cached_property
    def _conversions(self) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        columns = [field.get_col(self._name) for field in self._fields]
        return [
            (index, convert, column, database)
            for index, column in enumerate(columns)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]


def split(row: Sequence[Any], *tables: Table[Any]) -> Iterator[Sequence[Any]]:
    """Each table's part of a row that has the columns of them all."""
    start = 0
    for table in tables:
        yield row[start : start + table.width]
        start += table.width
