"""Bringing the seasons into line after a hole is voided or restored.

The hole may have a million entries, so their players are gone through in batches, each in a
transaction short enough that no submission waits long for it.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from uuid import UUID

from django.db import connection, connections, transaction
from django.utils import timezone

from golf.modes import Mode
from leaderboards import ranking, sql
from leaderboards.models import Recount
from leaderboards.seasons import SeasonsOfDay
from leaderboards.spans import read_board_name
from leaderboards.sql import Place

BATCH = 300
BATCHES_AT_ONCE = {"postgresql": 20, "sqlite": 1}
"""How many are done before the place is stored, and writers are let in."""
# A score that was being entered as the hole was voided has been committed, or lost, by then.
SETTLING = timedelta(seconds=15)
# A writer that waits for SQLite's one lock tries for it every tenth of a second.
SQLITE_PAUSE_SECONDS = 0.11


def ask_for_recount(board: str) -> None:
    """The first batch is done at once, so that a small site sees the result straight away."""
    Recount.objects.filter(board=board).delete()
    Recount.objects.create(board=board, due_at=timezone.now() + SETTLING)
    transaction.on_commit(lambda: _recount(board, None, batches=1), robust=True)


def recount_seasons() -> None:
    """Work through the recounts that are due. An interrupted one goes on where it stopped."""
    while recount := Recount.objects.filter(due_at__lte=timezone.now()).order_by("pk").first():
        batches = BATCHES_AT_ONCE[connection.vendor]
        place = _recount(recount.board, sql.read_place(recount.place), batches)
        # The row is gone if the hole was voided or restored again meanwhile.
        if place:
            Recount.objects.filter(pk=recount.pk).update(place=[str(part) for part in place])
            _let_writers_in()
        else:
            Recount.objects.filter(pk=recount.pk).delete()


def boards_being_recounted() -> set[str]:
    pending = (
        SeasonsOfDay(*_day_of(board)) for board in Recount.objects.values_list("board", flat=True)
    )
    return {board for seasons in pending for board in (*seasons.spans, seasons.all_time)}


def _recount(board: str, after: Place | None, batches: int) -> Place | None:
    """Returns where the next batch starts, if there is one.

    An entry that moves up past that place meanwhile is not missed: the score that moved it
    totalled its seasons too.
    """
    most = batches * BATCH
    rows = sql.read_after(board, after, most, player_id=None, counted_as=board).rows
    player_ids = [row.player_id for row in rows]
    _total_again(board, [player_ids[start : start + BATCH] for start in range(0, len(rows), BATCH)])
    return rows[-1].place if len(rows) == most else None


def _total_again(board: str, batches: list[list[UUID]]) -> None:
    """Two threads share the batches, so one adds up while the database writes for the other."""

    def total(share: list[list[UUID]]) -> None:
        for player_ids in share:
            ranking.total_seasons_again(*_day_of(board), player_ids)

    with ThreadPoolExecutor(1) as other_thread:
        other_half = other_thread.submit(total, batches[1::2])
        other_thread.submit(connections.close_all)
        total(batches[::2])
        other_half.result()


def _let_writers_in() -> None:
    if connection.vendor == "sqlite":
        time.sleep(SQLITE_PAUSE_SECONDS)


def _day_of(board: str) -> tuple[Mode, date]:
    mode, label = read_board_name(board)
    return mode, date.fromisoformat(label)
