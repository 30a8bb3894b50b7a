"""What a token may do.

A view is closed to paired programs until it names the scope that each method needs, as in
`scopes = {"GET": "read", "POST": "play"}`.
"""

from django.db.models import TextChoices


class Scope(TextChoices):
    """Each scope includes those above it. Only signing in gives `full`."""

    READ = "read"
    PLAY = "play"
    FULL = "full"


PROGRAM_SCOPES = [Scope.READ.value, Scope.PLAY.value]


def scope_needed(view: object, method: str) -> str:
    scopes: dict[str, str] = getattr(view, "scopes", {})
    return scopes.get("GET" if method == "HEAD" else method, Scope.FULL)


def includes(scope: str, needed: str) -> bool:
    return scope == Scope.FULL or Scope.values.index(scope) >= Scope.values.index(needed)
