"""The order in which a transaction locks rows. Two that both keep to it cannot deadlock.

A transaction may skip any step, and may lock a row again that it already holds or has just made.
Updating or deleting a row locks it too. A row of a table that is not listed is either written under
the lock of the listed row that it belongs to, as a player's entries and a club's members are, or is
the last to be locked. SQLite has no row locks: a transaction takes the one write lock as it begins.

Every test on PostgreSQL is held to this order, by `tests/support/lock_order.py`.
"""

from typing import NamedTuple


class Step(NamedTuple):
    model: str
    sorted_by: tuple[str, ...] = ()
    """The columns in whose order several of its rows are locked."""
    only: str = ""
    """For a step of only some rows: how their first sorted column, or else their key, begins."""
    has_guardian: bool = False
    """Whoever holds the row that it belongs to may write it at any time."""
    unsorted_under: str | None = None
    """Whoever holds this `Lock` may take its rows in any order."""


ORDER = [
    # The player comes first, because a first score has no entry to lock.
    Step("Player", sorted_by=("id",)),
    Step("Hole", has_guardian=True),
    Step("Club", sorted_by=("id",)),
    Step("Lock", only="quick match"),
    # Oldest first, because a rematch is locked under the match that it follows.
    Step("Match", sorted_by=("created_at",), unsorted_under="quick match"),
    Step("Seat", has_guardian=True),
    Step("Game", has_guardian=True),
    Step("Lock", only="ratings"),
    Step("Webhook"),
    # The ratings' counts belong to the ledger.
    Step("ScoreCount", sorted_by=("board", "sort_key"), only="match:", has_guardian=True),
    Step("ScoreCount", sorted_by=("board", "sort_key")),
]
