"""SQLite, with its writers in a queue and its checkpoints made safe.

Before 3.51.3, SQLite can corrupt a database if one connection starts a checkpoint just as another
commits (the "WAL-reset bug"). Its automatic checkpoints run after the write lock is given up, so
the settings turn them off, and they are made here, under that lock.
"""

import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from threading import Lock

from django.db import OperationalError
from django.db.backends.sqlite3 import base

# SQLite has a waiting writer sleep and try again, so in a crowd some wait far longer than others.
_writers: dict[str, Lock] = defaultdict(Lock)


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: "Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        turn = _writers[self.settings_dict["NAME"]]
        if not turn.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
            raise OperationalError("database is locked")
        self._turn = turn
        try:
            self._checkpoint_if_due()
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._end_turn()
            raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()  # After a failure, Django rolls back.

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.release()

    def _checkpoint_if_due(self) -> None:
        name = self.settings_dict["NAME"]
        log = Path(f"{name}-wal")
        # The first write after a checkpoint cuts the log back to this size.
        if not log.exists() or log.stat().st_size <= self.settings_dict["WAL_BYTES"]:
            return
        with self.wrap_database_errors:
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                with closing(sqlite3.connect(name)) as other:
                    other.execute("PRAGMA wal_checkpoint(PASSIVE)")
            finally:
                self.connection.rollback()
