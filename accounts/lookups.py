"""Single-row lookups for the busiest routes, where compiling a query costs more than running it."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Value = str | UUID | date


def compiled_once(build: Callable[..., QuerySet[M]]) -> Callable[..., M | None]:
    """Turn a function that makes a queryset into one that returns its first row, or None.

    The queryset is built on the first call only, so its SQL must take just the function's
    arguments, in order, and must not otherwise depend on them.
    """
    compiled: tuple[type[M], str] | None = None

    def first(*values: Value) -> M | None:
        nonlocal compiled
        parameters = [_as_text(value) for value in values]
        if compiled is None:
            queryset = build(*values)
            query, taken = queryset.query.sql_with_params()
            if [_as_text(value) for value in taken] != parameters:
                raise TypeError(f"The SQL of {build.__name__} does not take just its arguments.")
            compiled = queryset.model, query
        model, query = compiled
        return next(iter(model._default_manager.raw(query, parameters)), None)

    return first


def _as_text(value: object) -> str:
    return value.hex if isinstance(value, UUID) else str(value)
