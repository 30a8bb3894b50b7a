"""Keeping the last few tables that hints needed, since the next hint usually needs the same one."""

from collections import deque
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from golf.engine.view import View


class Covering(Protocol):
    def covers(self, view: View) -> bool: ...


Table = TypeVar("Table", bound=Covering)


class RecentTables(Generic[Table]):
    def __init__(self, make: Callable[[View], Table], size: int) -> None:
        self._make = make
        self._kept: deque[Table] = deque(maxlen=size)

    def table_for(self, view: View) -> Table:
        for table in tuple(self._kept):
            if table.covers(view):
                return table
        table = self._make(view)
        self._kept.append(table)
        return table
