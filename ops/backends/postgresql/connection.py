"""A psycopg connection that does not wait for ever on a server that has stopped."""

import select
from typing import Any, Self

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus


class Connection(psycopg.Connection[Any]):
    answer_seconds: float | None = None
    deadlines: dict[str, int] | None = None
    is_direct = True
    """False behind a pooler such as PgBouncer, where each transaction may get another session."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        deadlines = kwargs.pop("deadlines", None)
        self = super().connect(*args, **kwargs | {"autocommit": True})
        self.deadlines = deadlines
        if deadlines:
            # Long enough for a server that still runs to cancel the statement itself.
            self.answer_seconds = deadlines["statement_timeout"] + 1
        # A pooler makes up the process id that it gives a client.
        [(pid,)] = self.execute("SELECT pg_backend_pid()")
        self.is_direct = pid == self.info.backend_pid
        # A pooler may run each statement in another session, which has not prepared it.
        self.prepare_threshold = 2 if self.is_direct else None
        if self.is_direct:
            self.set_deadlines("SESSION")
        return self

    def set_deadlines(self, scope: str) -> None:
        if self.deadlines:
            each = (f"SET {scope} {name} = '{limit}s'" for name, limit in self.deadlines.items())
            self.execute("; ".join(each))

    @property
    def has_died(self) -> bool:
        """A server says nothing to an idle connection but goodbye, so this needs no round trip."""
        if self.closed:
            return True
        incoming = select.poll()
        incoming.register(self.fileno(), select.POLLIN)
        return bool(incoming.poll(0))

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """psycopg waits here for every answer from the server."""
        try:
            return super().wait(gen, interval, self.answer_seconds if timeout is None else timeout)
        except (errors.IdleInTransactionSessionTimeout, errors.ReadOnlySqlTransaction) as error:
            # psycopg classes these as faults in the program. To us they are outages.
            raise psycopg.OperationalError(str(error)) from error
        except errors.FeatureNotSupported as error:
            if error.diag.source_function != "RevalidateCachedQuery":
                raise
            self.pgconn.finish()  # A new connection prepares its statements afresh.
            raise psycopg.OperationalError("A migration has changed a column's type.") from error
        except psycopg.OperationalError as error:
            if self.info.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()  # Its answer may still come, so it cannot be used again.
            raise psycopg.OperationalError(f"PostgreSQL did not answer: {error}") from error
