"""PostgreSQL, with deadlines, with no dead connection handed out, and fit for PgBouncer.

A process that wants deadlines puts them in the database's settings, as `DEADLINES`.
"""

import logging
from typing import Any

from django.db import NotSupportedError
from django.db.backends.postgresql import base
from psycopg import IsolationLevel, adapters, postgres
from psycopg.pq import Format

from api.database import is_preparing
from ops.backends.postgresql.connection import Connection

logger = logging.getLogger(__name__)


# Django's reader of times is in Python, and a board has many. psycopg's compiled one gives them in
# the session's zone, which Django has set to UTC.
COMPILED_TIMES: Any = adapters.get_loader(postgres.types["timestamptz"].oid, Format.TEXT)


class DatabaseWrapper(base.DatabaseWrapper):
    connection: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool["connection_class"] = Connection
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        if not self.pool:
            self.isolation_level = IsolationLevel.READ_COMMITTED
            return Connection.connect(**conn_params)
        while (connection := super().get_new_connection(conn_params)).has_died:
            connection.pgconn.finish()
            self.pool.putconn(connection)  # The pool opens another in its place.
        return connection  # type: ignore[no-any-return]

    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"deadlines": self.settings_dict.get("DEADLINES")}

    def close_if_unusable_or_obsolete(self) -> None:
        if self.connection and not self.pool and self.connection.has_died:
            self.close()
        super().close_if_unusable_or_obsolete()

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        super().set_autocommit(autocommit, *args, **kwargs)
        # A pooler's sessions are shared with backups and migrations, which must have no deadline.
        if not autocommit and not self.connection.is_direct:
            with self.wrap_database_errors:
                self.connection.set_deadlines("LOCAL")

    def create_cursor(self, name: str | None = None) -> Any:
        """psycopg prepares only those statements whose values it sends apart from the SQL."""
        prepares = is_preparing.get() and self.connection.is_direct
        self.connection.cursor_factory = base.ServerBindingCursor if prepares else base.Cursor
        cursor = super().create_cursor(name)
        cursor.adapters.register_loader("timestamptz", COMPILED_TIMES)
        return cursor

    def chunked_cursor(self) -> Any:
        """A server-side cursor needs its session, which a pooler lends for one transaction."""
        self.ensure_connection()
        if self.connection.is_direct or self.in_atomic_block:
            return super().chunked_cursor()
        return self.cursor()

    def prepare_database(self) -> None:
        """Django calls this before it migrates."""
        self.ensure_connection()
        encoding = self.connection.info.parameter_status("server_encoding")
        if encoding == "UTF8":
            return
        problem = f"its encoding is {encoding}, which cannot hold every name"
        if "django_migrations" not in self.introspection.table_names():
            raise NotSupportedError(problem)
        logger.warning("Move to a UTF8 database, by backup and restore: %s.", problem)
