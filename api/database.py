"""What a request does about a database that has failed."""

from django.db import connection


def drop_dead_connections() -> None:
    """After one has failed, the pool's others are probably dead, and each would fail a request."""
    if pool := getattr(connection, "pool", None):
        pool.check()
