"""What a request does about a database that has failed."""

from django.db import connection


def drop_dead_connections() -> None:
    """After one has failed, the pool's others are probably dead, and each would fail a request."""
    if pool := getattr(connection, "pool", None):
        pool.check()


def keep_own_connection(answer_seconds: float | None = None) -> None:
    """Have this thread connect outside the pool, so that it never waits behind requests."""
    config = connection.settings_dict
    options = {name: value for name, value in config["OPTIONS"].items() if name != "pool"}
    connection.settings_dict = config | {"OPTIONS": options, "CONN_MAX_AGE": None}
