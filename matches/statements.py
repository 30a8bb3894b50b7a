"""Queries that the ORM turns into SQL only once, since that costs far more than running them.

A query is compiled with blanks where its values go. PostgreSQL keeps its plan as well, so this
suits only a query whose best plan is the same for any values, such as a look-up by key.
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.sql import Query, UpdateQuery

from api.database import prepared_statements

Row = Sequence[Any]
Build = Callable[..., QuerySet[Any, Any]]


def select_by(field: "Field[Any, Any]") -> "Callable[[Build], Select]":
    """Decorate a function that gives a `values_list`, so that calling it gives the rows.

    Its arguments are values of this field. It gets blanks in their place, so it can put them in a
    query, but cannot look at them.
    """
    return partial(Select, field)


class Select:
    def __init__(self, field: "Field[Any, Any]", build: Build) -> None:
        self._field, self._build = field, build
        self._statements: dict[int, _Statement] = {}

    def __call__(self, *values: Any) -> list[Row]:
        count = len(values)
        if count not in self._statements:
            blanks = (_Blank(place, self._field) for place in range(count))
            self._statements[count] = _Statement(self._build(*blanks).query)
        return self._statements[count].rows(values)

    def among(self, keys: Collection[Any]) -> list[Row]:
        """For a function that takes any number of keys."""
        return self(*_padded(keys)) if keys else []


def update(model: type[Model], keys: Collection[UUID | int], **changes: Any) -> None:
    """Change the rows with these keys. An expression among the changes is compiled with them."""
    if keys:
        shape = tuple(
            (name, value if hasattr(value, "resolve_expression") else None)
            for name, value in changes.items()
        )
        padded = _padded(keys)
        _update_of(model, shape, len(padded)).execute([*changes.values(), *padded])


@lru_cache(maxsize=256)
def _update_of(model: type[Model], changes: tuple[tuple[str, Any], ...], keys: int) -> "_Statement":
    blanks = [_Blank(len(changes) + place, model._meta.pk) for place in range(keys)]
    query: Any = model._base_manager.filter(pk__in=blanks).query.chain(UpdateQuery)
    query.add_update_values(
        {
            name: expression or _Blank(place, model._meta.get_field(name))
            for place, (name, expression) in enumerate(changes)
        }
    )
    return _Statement(query)


def _padded(keys: Collection[Any]) -> list[Any]:
    """The last key is repeated up to a power of two, so that a few statements serve any number."""
    listed = list(keys)
    size = 1 << (len(listed) - 1).bit_length()
    return listed + listed[-1:] * (size - len(listed))


class _Blank(Expression):
    """Stands for the value at this place among those that the statement is run with."""

    def __init__(self, place: int, output_field: "Field[Any, Any] | Any") -> None:
        super().__init__(output_field)
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    def __init__(self, query: Query) -> None:
        compiler = query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        self._locks = query.select_for_update
        self._converters = compiler.get_converters([each for each, *_ in compiler.select or ()])

    def execute(self, values: Sequence[Any]) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        with (
            transaction.mark_for_rollback_on_error(),
            prepared_statements(),
            database.cursor() as cursor,
        ):
            cursor.execute(self._sql, self._filled(values, database))

    def rows(self, values: Sequence[Any]) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        if self._locks and not database.in_atomic_block:  # The ORM checks this only as it compiles.
            raise transaction.TransactionManagementError("A lock needs a transaction.")
        with prepared_statements(), database.cursor() as cursor:
            cursor.execute(self._sql, self._filled(values, database))
            rows: list[Any] = [list(row) for row in cursor.fetchall()]
        for column, (converters, expression) in self._converters.items():
            for convert in converters:
                for row in rows:
                    row[column] = convert(row[column], expression, database)
        return rows

    def _filled(self, values: Sequence[Any], database: Any) -> list[Any]:
        return [
            each.output_field.get_db_prep_save(values[each.place], database)
            if isinstance(each, _Blank)
            else each
            for each in self._parameters
        ]
