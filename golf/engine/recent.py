"""Keeping the last few tables that hints needed, since the next hint usually needs the same one."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from golf.engine.view import View

Table = TypeVar("Table")


class RecentTables(Generic[Table]):
    """A table serves any view with the same rules and unseen cards that its columns lead to."""

    def __init__(self, make: Callable[[View], Table], size: int) -> None:
        self._make = make
        self._kept: deque[tuple[View, Table]] = deque(maxlen=size)

    def table_for(self, view: View) -> Table:
        for earlier, table in tuple(self._kept):
            if (earlier.rules, earlier.unseen) == (view.rules, view.unseen) and all(
                then[: len(now)] == now
                for then, now in zip(earlier.columns, view.columns, strict=True)
            ):
                return table
        table = self._make(view)
        self._kept.append((view, table))
        return table
