"""A handicap: the mean strokes that a player gave away in their last sealed holes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean
from uuid import UUID

from django.db import transaction
from django.db.models import Q, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from golf.coaching.analysis_queue import lock_players
from golf.models import Game, Handicap
from golf.modes import SEALED_MODES

HOLES = 20
#: Someone who plays most days has all the holes that are needed within this time.
RECENT = timedelta(days=60)


@dataclass(frozen=True)
class HandicapRecord:
    value: float | None
    holes: int
    #: The handicap as it stood after each of the holes that it counts, oldest first.
    trend: list[float]


def record_of(player_id: UUID) -> HandicapRecord:
    history = _given_away([player_id], 2 * HOLES - 1)[player_id]
    trend = [_mean(history[: played + 1][-HOLES:]) for played in range(len(history))][-HOLES:]
    return HandicapRecord(trend[-1] if trend else None, len(trend), trend)


def values_of(player_ids: Collection[UUID]) -> dict[UUID, float]:
    """Worked out from the analyses. A player with no hole that counts is left out."""
    return {player: _mean(holes) for player, holes in _given_away(player_ids, HOLES).items()}


@transaction.atomic
def lock_and_refresh(player_ids: Collection[UUID]) -> None:
    refresh(lock_players(player_ids))


def refresh(player_ids: Collection[UUID]) -> None:
    """Store the handicaps of some locked players, for lists of many to show."""
    values = values_of(player_ids)
    Handicap.objects.bulk_create(
        [Handicap(player_id=player, value=value) for player, value in values.items()],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["value"],
    )
    Handicap.objects.filter(player__in=set(player_ids) - set(values)).delete()


def _given_away(player_ids: Collection[UUID], holes: int) -> dict[UUID, list[float]]:
    """In each player's last holes, oldest first.

    A regular's whole record is not read, since this runs while submissions wait for its locks.
    """
    histories = _last_holes(player_ids, holes, Q(started_at__gte=timezone.now() - RECENT))
    occasional = [player for player in player_ids if len(histories.get(player, ())) < holes]
    histories.update(_last_holes(occasional, holes, Q()))
    return histories


def _last_holes(player_ids: Collection[UUID], holes: int, among: Q) -> dict[UUID, list[float]]:
    counted = Game.objects.counted().filter(
        among,
        player__in=player_ids,
        mode__in=SEALED_MODES,
        analysis__given_away__isnull=False,
    )
    age = Window(RowNumber(), partition_by="player", order_by="-started_at")
    latest = counted.annotate(age=age).filter(age__lte=holes).order_by("-age")
    histories = defaultdict(list)
    for player, given_away in latest.values_list("player", "analysis__given_away"):
        histories[player].append(given_away or 0.0)
    return histories


def _mean(given_away: Sequence[float]) -> float:
    return round(fmean(given_away), 2)
