from dataclasses import dataclass


@dataclass(frozen=True)
class Outcome:
    """How one attempt to send a message went."""

    error: str = ""
    status: int | None = None
    """The HTTP status, if one came back."""
    wait_seconds: float = 0
    """How long the receiver asked to be left alone."""
