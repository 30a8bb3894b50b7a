"""The audit's check on stored handicaps, against the analyses that they are a copy of.

Rows are read without locks, so whoever looks wrong is read again under their lock.
"""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from golf.coaching import handicaps
from golf.coaching.analysis_queue import lock_players
from golf.models import Game, Handicap
from golf.modes import SEALED_MODES

BATCH = 500


def differences(*, rebuild: bool = False) -> Iterator[str]:
    sealed_games = Game.objects.filter(player=OuterRef("pk"), mode__in=SEALED_MODES)
    concerned = Player.objects.filter(Q(handicap__isnull=False) | Exists(sealed_games))
    players = concerned.order_by("pk").values_list("pk", flat=True)
    batch = list(players[:BATCH])
    while batch:
        if suspects := _faults(batch):
            yield from _confirm(list(suspects), rebuild)
        batch = list(players.filter(pk__gt=batch[-1])[:BATCH])


def _faults(player_ids: Sequence[UUID]) -> dict[UUID, str]:
    stored = dict(Handicap.objects.filter(player__in=player_ids).values_list("player", "value"))
    earned = handicaps.values_of(player_ids)
    return {
        player: f"the handicap is {stored.get(player, 'missing')}, "
        f"and the analyses give {earned.get(player, 'none')}"
        for player in player_ids
        if stored.get(player) != earned.get(player)
    }


@transaction.atomic
def _confirm(suspects: Sequence[UUID], rebuild: bool) -> list[str]:
    faults = _faults(list(lock_players(suspects)))
    if rebuild:
        handicaps.refresh(faults)
    names = Player.objects.filter(pk__in=faults).order_by("pk").values_list("pk", "username")
    return [f"Player {name!r}: {faults[player]}." for player, name in names]
