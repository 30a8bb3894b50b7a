"""Writing JSON. DRF's own renderer spends most of a board's time on its ids and times."""

from typing import Any

import orjson
from rest_framework import renderers
from rest_framework.utils.encoders import JSONEncoder

_as_plain_data = JSONEncoder().default


def to_json(data: Any) -> bytes:
    return orjson.dumps(data, _as_plain_data, orjson.OPT_UTC_Z | orjson.OPT_NON_STR_KEYS)


class JSONRenderer(renderers.JSONRenderer):
    def render(self, data: Any, *args: Any, **kwargs: Any) -> bytes:
        return b"" if data is None else to_json(data)
