"""How a thread shares the database's connections."""

from django.db import connection


def give_back_connection() -> None:
    """Call this before a long wait, so that other requests can use the connection meanwhile."""
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def keep_own_connection(deadline_seconds: int = 10) -> None:
    """Have this thread connect outside the pool, so that it never waits behind requests."""
    config = connection.settings_dict
    options = dict(config["OPTIONS"])
    if options.pop("pool", None):
        connection.settings_dict = config | {
            "OPTIONS": options | {"connect_timeout": deadline_seconds},
            "DEADLINES": config["DEADLINES"] | {"statement_timeout": deadline_seconds},
            "CONN_MAX_AGE": None,
        }
