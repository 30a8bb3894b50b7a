"""Writing an export as JSON a part at a time, so that no record is ever in memory whole."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework.serializers import ListSerializer

from api.fields import PlainSerializer
from api.rendering import to_json

M = TypeVar("M", bound=Model)

ROWS_AT_ONCE = 100
PART_BYTES = 128 * 1024


def in_batches(rows: QuerySet[M], table: QuerySet[M] | None = None) -> Iterator[M]:
    """Every row, in order. No cursor or transaction stays open between one batch and the next.

    Each batch is fetched from the whole table, which may be given with annotations or relations.
    With the rows' own conditions, SQLite would go through the player's record again every time.
    """
    table = rows.model._default_manager.all() if table is None else table
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), ROWS_AT_ONCE):
        batch = keys[start : start + ROWS_AT_ONCE]
        found = table.in_bulk(batch)
        yield from (found[key] for key in batch if key in found)


def json_parts(shape: PlainSerializer, sections: Mapping[str, Any]) -> Iterator[bytes]:
    part = bytearray()
    for piece in _pieces(shape, sections):
        part += piece
        if len(part) >= PART_BYTES:
            yield bytes(part)
            part.clear()
    yield bytes(part)


def _pieces(shape: PlainSerializer, sections: Mapping[str, Any]) -> Iterator[bytes]:
    for index, (name, field) in enumerate(shape.fields.items()):
        yield (b"," if index else b"{") + to_json(name) + b":"
        section = sections[name]
        if isinstance(field, ListSerializer) and field.child:
            yield b"["
            rows = in_batches(section) if isinstance(section, QuerySet) else section
            for number, row in enumerate(rows):
                yield (b"," if number else b"") + to_json(field.child.to_representation(row))
            yield b"]"
        else:
            yield to_json(field.to_representation(section))
    yield b"}"
