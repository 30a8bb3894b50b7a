"""Judging a request or an answer by the schema, with a plain JSON Schema validator."""

import json
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from api.schema import api_schema
from tests.api.routes import resolved


@cache
def _strict_components():
    """Clients must allow for new fields and values, but the server must list all of today's."""

    def tightened(node):
        if "x-extensible-enum" in node:
            node["enum"] = node["x-extensible-enum"]
        if node.get("type") == "object" and "properties" in node:
            node.setdefault("additionalProperties", False)
        return node

    return json.loads(json.dumps(api_schema()["components"]), object_hook=tightened)


def fault_in(value, schema):
    """Why the value does not fit, or None."""
    validator = Draft202012Validator(schema | {"components": _strict_components()})
    error = best_match(validator.iter_errors(value))
    return error and f"{error.json_path}: {error.message}"


def read(response):
    """The media type and the body of an answer. A stream's body is its first event's data."""
    media_type, text = response.get("Content-Type", "").partition(";")[0], response.getvalue()
    if not text:
        return None, None
    if media_type == "text/event-stream":
        return media_type, json.loads(text.partition(b"data: ")[2])
    return media_type, json.loads(text) if media_type.endswith("json") else text.decode()


def fault_in_answer(route, status, media_type, body):
    responses = route.operation["responses"]
    documented = responses.get(str(status)) or responses.get(f"{status // 100}XX")
    if documented is None:
        return f"The schema has no {status} for {route}."
    content = resolved(documented).get("content", {})
    if media_type is None and not content:
        return None
    if media_type not in content and status // 100 == 4:  # OAuth's own errors share a status.
        content = resolved(responses["4XX"])["content"]
    if media_type not in content:
        return f"The schema has no {media_type} in the {status} of {route}."
    return fault_in(body, content[media_type]["schema"])
