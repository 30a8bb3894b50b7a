"""How a thread uses the database's connections."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

is_preparing = ContextVar("is_preparing", default=False)


@contextmanager
def prepared_statements() -> Iterator[None]:
    """Let PostgreSQL keep the plans of the queries made within, as `api.sql` does for its own.

    It suits a busy query whose best plan is the same for any values, such as a look-up by key.
    A kept plan cannot use a partial index whose condition is among those values.
    """
    outer = is_preparing.set(True)
    try:
        yield
    finally:
        is_preparing.reset(outer)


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
