"""Every operation in the OpenAPI schema, so that no test of them all can miss a new one."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from api.schema import api_schema

JSON = "application/json"


@dataclass(frozen=True)
class Route:
    method: str
    path: str

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def operation(self):
        return api_schema()["paths"][f"/api/v1{self.path}"][self.method.lower()]

    @property
    def bodies(self):
        """The schema of the request, by media type."""
        content = self.operation.get("requestBody", {}).get("content", {})
        return {media_type: media["schema"] for media_type, media in content.items()}

    @property
    def fields(self):
        """The schema of each field of a JSON body. The OAuth routes take forms, so have none."""
        return resolved(self.bodies.get(JSON, {})).get("properties", {})

    @property
    def query(self):
        return [p["name"] for p in self.operation.get("parameters", []) if p["in"] == "query"]

    @property
    def scope(self):
        """What the schema says that a token needs, or None if tokens are not looked at."""
        return next((way["token"][0] for way in self.operation["security"] if way), None)

    def url(self, **ids):
        """For probing with ids that need not fit; `cases.call_for` gives a call that succeeds.

        `{id}` is taken from the key that the path starts with, such as `clubs`. A parameter that
        `ids` lacks is given the id for games.
        """
        known = {**ids, "id": ids.get(self.path.split("/")[1], ids.get("games"))}
        return self.path.format_map(defaultdict(lambda: ids.get("games"), known))


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return api_schema()["components"][kind][name]


@cache
def routes():
    return [
        Route(method.upper(), path.removeprefix("/api/v1"))
        for path, operations in api_schema()["paths"].items()
        for method in operations
    ]
