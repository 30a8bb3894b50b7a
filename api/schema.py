"""The OpenAPI schema, and the parts of it that no view declares."""

from collections import defaultdict
from copy import deepcopy
from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from api import problems
from api.caching import PublicAnswer, public_response
from api.views import PublicView

PROBLEM: dict[str, Any] = {
    "type": "object",
    "description": "An RFC 9457 problem document. A refused request changes nothing.",
    "required": ["type", "title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string"},
        "detail": {"type": "string"},
        "errors": {
            "type": "object",
            "description": "With `invalid`: the messages for each field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
        "move_index": {"type": "integer", "description": "With `illegal_move`; from 0."},
        "score": {"type": "integer", "description": "With `score_mismatch`: the true score."},
    },
}


def describe_problems(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    components = result["components"]
    problem = components["schemas"]["Problem"] = deepcopy(PROBLEM)
    problem["properties"]["code"]["enum"] = problems.codes()
    content = {problems.CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    components["responses"] = {
        "Refused": {"description": "Refused; `code` says why.", "content": content},
        "Unavailable": {"description": "Try again after `Retry-After`.", "content": content},
    }
    for path in result["paths"].values():
        for operation in path.values():
            operation["responses"]["4XX"] = {"$ref": "#/components/responses/Refused"}
            operation["responses"]["503"] = {"$ref": "#/components/responses/Unavailable"}
    for name, schema in components["schemas"].items():
        if not name.endswith("Request"):
            _open_enums(schema)
    return result


def _open_enums(schema: object) -> None:
    """A generated client raises on a value outside an enum, and answers may gain new values."""
    if isinstance(schema, dict):
        if isinstance(schema.get("enum"), list):
            schema["x-extensible-enum"] = schema.pop("enum")
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            _open_enums(part)


def describe_bodies(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """A request's type is described by where it is sent, unless its serializer has a docstring."""
    senders = defaultdict(list)
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            for media in operation.get("requestBody", {}).get("content", {}).values():
                name = media["schema"].get("$ref", "").rpartition("/")[2]
                senders[name].append(f"`{method.upper()} {path}`")
    for name, schema in result["components"]["schemas"].items():
        if name in senders:
            schema.setdefault("description", f"The body of {' and '.join(senders[name])}.")
    return result


@cache
def api_schema() -> dict[str, Any]:
    """Built once, since that takes as long as hundreds of requests."""
    return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


class SchemaView(PublicView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return public_response(request, lambda: PublicAnswer(api_schema(), 300, None))
