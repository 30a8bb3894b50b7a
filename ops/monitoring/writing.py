"""Whether the database can take a write. On a full disk it still answers every read."""

import os
import time
from pathlib import Path
from tempfile import TemporaryFile

from django.db import OperationalError, ProgrammingError, connection, transaction

ROOM_BYTES = 256 * 1024
RECHECK_SECONDS = 10

_good_until = 0.0


def can_write() -> bool:
    """Neither check takes a lock that play holds, or changes any data."""
    if connection.vendor == "sqlite":
        return _log_can_grow(Path(f"{connection.settings_dict['NAME']}-wal"))
    # This one leaves dead rows in PostgreSQL's catalogue, so a success is believed for a while.
    global _good_until
    if time.monotonic() >= _good_until:
        if not _table_can_be_made():
            return False
        _good_until = time.monotonic() + RECHECK_SECONDS
    return True


def _log_can_grow(log: Path) -> bool:
    try:
        with TemporaryFile(dir=log.parent) as scratch:
            # Past the log's own size, which also finds a limit on the size of a file.
            end = log.stat().st_size
            return os.pwrite(scratch.fileno(), bytes(ROOM_BYTES), end) == ROOM_BYTES
    except OSError:
        return False


def _table_can_be_made() -> bool:
    """A new table needs a new block of the disk, where a new row may find room in an old one."""
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("CREATE TEMPORARY TABLE write_check AS SELECT 1")
            transaction.set_rollback(True)
    except OperationalError:
        return False
    except ProgrammingError:  # This user may not make temporary tables, so there is no telling.
        return True
    return True
