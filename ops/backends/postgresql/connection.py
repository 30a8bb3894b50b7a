"""A psycopg connection that does not wait for ever on a server that has stopped."""

import select
from typing import Any

import psycopg
from psycopg import errors
from psycopg.pq import TransactionStatus


class Connection(psycopg.Connection[Any]):
    answer_seconds: float | None = None
    is_direct = True
    """False behind a pooler such as PgBouncer, where each transaction may get another session."""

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
