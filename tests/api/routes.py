"""Every operation in the OpenAPI schema, so that a new route is tested without being listed."""

from collections import defaultdict
from dataclasses import dataclass

from api.schema import api_schema


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    fields: tuple[str, ...]
    query: tuple[str, ...]

    def __str__(self):
        return f"{self.method} {self.path}"

    def url(self, **ids):
        """`ids` has an id for each of games, rounds and clubs, and any other parameters.

        A parameter that it lacks is given the id for games.
        """
        known = {**ids, "id": ids.get(self.path.split("/")[1], ids.get("games"))}
        return self.path.format_map(defaultdict(lambda: ids.get("games"), known))


def routes():
    found = []
    for path, operations in api_schema()["paths"].items():
        for method, operation in operations.items():
            fields = ()
            # The OAuth routes take forms, and have no fields in the sense of the other routes.
            if body := operation.get("requestBody", {}).get("content", {}).get("application/json"):
                name = body["schema"]["$ref"].rpartition("/")[2]
                fields = tuple(api_schema()["components"]["schemas"][name]["properties"])
            query = [p["name"] for p in operation.get("parameters", []) if p["in"] == "query"]
            found.append(Route(method.upper(), path.removeprefix("/api/v1"), fields, tuple(query)))
    return found
