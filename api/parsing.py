"""Reading request bodies."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import parsers
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

MAX_DEPTH = 16
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
TOO_DEEP = format_lazy(gettext_lazy("The JSON is nested more than {n} deep."), n=MAX_DEPTH)


class AlwaysJSON(BaseContentNegotiation):
    """The API speaks only JSON, so a missing or mistaken media type is no reason to refuse."""

    def select_parser(
        self, request: Request, parsers: Iterable[parsers.BaseParser]
    ) -> parsers.BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class JSONParser(parsers.BaseParser):
    """A JSON object in UTF-8, all of whose text a database can hold."""

    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            body = json.loads(stream.read().decode("utf-8-sig"), parse_constant=_refuse_constant)
        except UnicodeDecodeError:
            raise ParseError(_("The body is not UTF-8.")) from None
        except RecursionError:
            raise ParseError(TOO_DEEP) from None
        except ValueError as error:
            raise ParseError(_("The body is not JSON: {error}.").format(error=error)) from None

        if not isinstance(body, dict):
            _check(body, "non_field_errors", depth=0)
            raise ValidationError({"non_field_errors": [_("The body must be a JSON object.")]})
        for field, value in body.items():
            _check(field, "non_field_errors", depth=1)
            _check(value, field, depth=1)
        return body


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON value")


def _check(value: object, field: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ParseError(TOO_DEEP)
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise ValidationError({field: [_("NUL and lone surrogates are not allowed.")]})
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for item in value:
            _check(item, field, depth + 1)
