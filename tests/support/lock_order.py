"""Holds transactions on PostgreSQL to the order of locks in `api/locks.py`.

It reads each statement on its way to the database, and asks the database which rows it locked. So
a wrong order is found in one run by one thread, with no race to win. It does not see the shared
locks that foreign keys take, nor a lock taken inside a subquery.
"""

import re
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import NamedTuple
from unittest.mock import patch

from django.apps import apps
from django.core.signals import request_started
from django.db import connection, connections
from django.db.backends.signals import connection_created
from django.db.transaction import Atomic

from api.locks import ORDER

INNERMOST_BRACKETS = re.compile(r"\([^()]*\)")
WRITE = re.compile(r'\s*(INSERT INTO|UPDATE|DELETE FROM)\s+"?(\w+)')
LOCKING_READ = re.compile(
    r'\sFROM\s+"?(\w+).*\sFOR (?:NO KEY UPDATE|UPDATE|KEY SHARE|SHARE)(?: OF "?(\w+))?', re.DOTALL
)


class Statement(NamedTuple):
    table: str
    is_read: bool
    only_inserts: bool
    never_waits: bool
    columns_end: int | None
    """Where the list of the columns that it returns ends, if it returns any."""


@contextmanager
def checking_lock_order():
    """Yields a list, which gains a sentence for each lock that any thread takes out of order."""
    faults = []
    begin = Atomic.__enter__

    def watch(connection, **kwargs):
        if not any(getattr(each, "faults", None) is faults for each in connection.execute_wrappers):
            connection.execute_wrappers.insert(0, Watcher(faults))
            watched.append((connection, connection.execute_wrappers[0]))

    def begin_afresh(block):
        if not _in_transaction(connection):
            for _, watcher in watched:
                if watcher in connection.execute_wrappers:
                    watcher.forget()
        return begin(block)

    watched = []
    watch(connections["default"])
    connection_created.connect(watch)
    request_started.connect(_note_request)
    try:
        with patch.object(Atomic, "__enter__", begin_afresh):
            yield faults
    finally:
        connection_created.disconnect(watch)
        request_started.disconnect(_note_request)
        for database, watcher in watched:
            database.execute_wrappers.remove(watcher)


class Watcher:
    """What one connection's transaction holds."""

    def __init__(self, faults):
        self.faults = faults
        self.forget()

    def forget(self):
        self.held, self.last = set(), None

    def __call__(self, execute, sql, params, many, context):
        statement = _read(sql) if not many and _in_transaction(context["connection"]) else None
        if statement is None:
            return execute(sql, params, many, context)
        if statement.table not in _steps():
            if statement.is_read and not statement.never_waits:
                self.last = (len(ORDER), ()), statement.table
            return execute(sql, params, many, context)

        keys = ", ".join(f'"{statement.table}"."{name}"' for name in _key_of(statement.table))
        cursor, end = context["cursor"].cursor, statement.columns_end
        if statement.is_read:
            # Asked again, so that the caller gets only the columns that it named.
            result = execute(sql, params, many, context)
            with context["connection"].create_cursor() as again:
                rows = again.execute(f"{sql[:end]}, {keys}{sql[end:]}", params).fetchall()
        else:
            asking = f"{sql} RETURNING {keys}" if end is None else f"{sql}, {keys}"
            result = execute(asking, params, many, context)
            if rows := cursor.fetchall():
                cursor.scroll(0, "absolute")
        for row in rows:
            self._note(statement, tuple(row[-len(_key_of(statement.table)) :]), sql)
        return result

    def _note(self, statement, key, sql):
        if (statement.table, key) in self.held:
            return
        self.held.add((statement.table, key))
        step = next(step for step in _steps()[statement.table] if str(key[0]).startswith(step.only))
        if statement.only_inserts or (step.has_guardian and not statement.is_read):
            return
        is_sorted = step.sorted_by and ("matches_lock", (step.unsorted_under,)) not in self.held
        place = ORDER.index(step), key[: len(step.sorted_by)] if is_sorted else ()
        name = f"{step.model} {key}"
        if self.last is None or place >= self.last[0]:
            self.last = place, name
        elif not statement.never_waits:
            self.faults.append(f"{name} was locked after {self.last[1]}, by: {sql}")


def _in_transaction(database):
    """A transaction that a test opens around itself or its requests is no part of the product."""
    return any(
        not (block._from_testcase or hasattr(block, "surrounds_request"))
        for block in database.atomic_blocks
    )


def _note_request(**kwargs):
    for block in connection.atomic_blocks:
        block.surrounds_request = True


@lru_cache(maxsize=4096)
def _read(sql):
    """None for a statement that locks nothing."""
    outer, found = sql, True
    while found:
        outer, found = INNERMOST_BRACKETS.subn(lambda inner: " " * len(inner[0]), outer)
    if write := WRITE.match(outer):
        only_inserts = write[1] == "INSERT INTO" and "DO UPDATE" not in outer
        end = len(sql) if "RETURNING" in outer else None
        return Statement(write[2], False, only_inserts, False, end)
    if read := LOCKING_READ.search(outer):
        never_waits = "SKIP LOCKED" in outer or "NOWAIT" in outer
        return Statement(read[2] or read[1], True, False, never_waits, read.start())
    return None


@cache
def _steps():
    """By table."""
    models = {model.__name__: model for model in apps.get_models()}
    steps = {}
    for step in ORDER:
        steps.setdefault(models[step.model]._meta.db_table, []).append(step)
    return steps


@cache
def _key_of(table):
    model = next(model for model in apps.get_models() if model._meta.db_table == table)
    own = [field.column for field in model._meta.pk_fields]
    return tuple(dict.fromkeys([*_steps()[table][0].sorted_by, *own]))
