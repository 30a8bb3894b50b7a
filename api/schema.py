"""The OpenAPI schema, and the parts of it that no view declares."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from api.caching import PublicAnswer, public_response
from api.problems import CONTENT_TYPE
from api.views import PublicView

CODES = {
    400: ["malformed", "invalid"],
    401: ["unauthenticated"],
    403: ["forbidden"],
    404: ["not_found"],
    405: ["method_not_allowed"],
    409: ["name_taken", "already_finished", "closed", "sealed", "conflict", "club_full"],
    413: ["too_large"],
    422: ["illegal_move", "unfinished", "score_mismatch"],
    429: ["rate_limited"],
    500: ["server_error"],
    503: ["unavailable"],
}

PROBLEM = {
    "type": "object",
    "description": "An RFC 9457 problem document. A refused request changes nothing.",
    "required": ["type", "title", "status", "code", "detail"],
    "properties": {
        "type": {"type": "string"},
        "title": {"type": "string"},
        "status": {"type": "integer"},
        "code": {"type": "string", "enum": [code for codes in CODES.values() for code in codes]},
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
    components["schemas"]["Problem"] = PROBLEM
    content = {CONTENT_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    components["responses"] = {
        "Refused": {"description": "Refused; `code` says why.", "content": content},
        "Unavailable": {"description": "Try again after `Retry-After`.", "content": content},
    }
    for path in result["paths"].values():
        for operation in path.values():
            operation["responses"]["4XX"] = {"$ref": "#/components/responses/Refused"}
            operation["responses"]["503"] = {"$ref": "#/components/responses/Unavailable"}
    return result


@cache
def api_schema() -> dict[str, Any]:
    """Built once, since that takes as long as hundreds of requests."""
    return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


class SchemaView(PublicView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        return public_response(request, lambda: PublicAnswer(api_schema(), 300, None))
