"""Writing an export as JSON a part at a time, so that no record is ever in memory whole."""

import pickle
from collections.abc import Iterator, Mapping
from itertools import islice
from math import ceil
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework.serializers import ListSerializer

from api.fields import PlainSerializer
from api.rendering import to_json

M = TypeVar("M", bound=Model)

ROWS_AT_ONCE = 100
PART_BYTES = 128 * 1024


def in_batches(rows: QuerySet[M], table: QuerySet[M] | None = None, weight: int = 1) -> Iterator[M]:
    """Every row, in order. No cursor or transaction stays open between one batch and the next.

    Each batch is fetched from the whole table, which may be given with annotations or relations.
    With the rows' own conditions, SQLite would go through the player's record again every time.
    `weight` is how many rows each one is read with, itself among them.
    """
    table = rows.model._default_manager.all() if table is None else table
    for batch in map(pickle.loads, _packed_keys(rows, ceil(ROWS_AT_ONCE / weight))):
        found = table.in_bulk(batch)
        yield from (found[key] for key in batch if key in found)


def _packed_keys(rows: QuerySet[M], size: int) -> list[bytes]:
    """The keys of each batch. Left as objects, those of a long record take several megabytes."""
    keys = rows.prefetch_related(None).values_list("pk", flat=True).iterator()
    packed = []
    while batch := list(islice(keys, size)):
        packed.append(pickle.dumps(batch))
    return packed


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
