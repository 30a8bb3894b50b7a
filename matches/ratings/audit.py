"""The audit's check that the board of ratings says what the ledger does."""

from collections.abc import Iterator
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, Max, OuterRef

from leaderboards.kinds import RATINGS, Result
from leaderboards.models import Entry
from matches.models import Lock, RatingChange
from matches.ratings import ledger
from matches.ratings.board import rating_at

BATCH = 500
ENTRIES = Entry.objects.filter(board=RATINGS)


def rating_differences(rebuild: bool) -> Iterator[str]:
    """Whoever looks wrong is read again under the ledger's lock before it is believed."""
    for players in _batches():
        for suspect in _faults(players):
            with transaction.atomic():
                Lock.take(ledger.LEDGER)
                faults = _faults([suspect])
                if faults and rebuild:
                    ledger.enter_on_board(suspect)
            yield from faults.values()


def _batches() -> Iterator[list[UUID]]:
    """Everyone who is in the ledger, and then anyone who is on the board without being in it."""
    rated = RatingChange.objects.exclude(player=None)
    unearned = ENTRIES.filter(~Exists(rated.filter(player=OuterRef("player"))))
    for rows in (rated, unearned):
        players = rows.order_by("player").values_list("player", flat=True).distinct()
        batch = list(players[:BATCH])
        while batch:
            yield batch
            batch = list(players.filter(player__gt=batch[-1])[:BATCH])


def _faults(players: list[UUID]) -> dict[UUID, str]:
    rows = RatingChange.objects.filter(player__in=players)
    ends = rows.values("player").annotate(last=Max("pk")).values("last")
    last_rows = RatingChange.objects.filter(pk__in=ends).select_related("match", "player")
    earned = {last.player_id: ledger.earned_by(last) for last in last_rows}
    entries = ENTRIES.filter(player__in=players).values_list("player", *Result._fields)
    held = {player: Result(*result) for player, *result in entries}
    return {
        player: f"Player {player}: the board has {_show(held.get(player))}, "
        f"and the ledger gives {_show(earned.get(player))}."
        for player in players
        if held.get(player) != earned.get(player)
    }


def _show(entry: Result | None) -> str:
    if entry is None:
        return "no rating"
    rating, at = rating_at(entry.sort_key), entry.achieved_at.isoformat()
    return f"{rating} after {entry.days} matches, at {at}"
