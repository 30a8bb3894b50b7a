"""Who is in a competition, and who has dropped out of it."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from competitions.models import Competition
from leaderboards.models import Ending, PastMembership


class Competitor(NamedTuple):
    """An entrant, as plain values: 500 models would cost more than the rest of a page."""

    id: UUID
    username: str
    handicap: float | None
    entered_at: datetime
    seed: int | None = None
    banned: bool = False
    out_at: datetime | None = None
    """When they withdrew, were disqualified or left the club."""

    def is_in(self, at: datetime | None = None) -> bool:
        return not self.banned and (self.out_at is None or (at is not None and at <= self.out_at))


def field_of(competition: Competition, final_at: datetime | None) -> list[Competitor]:
    """Everyone who has entered, in that order. Leaving the club after `final_at` is no exit."""
    stays = _ended_stays(competition, final_at)
    rows = competition.entrants.order_by("entered_at", "pk").values_list(
        *("player", "player__username", "player__handicap__value"),
        *("entered_at", "seed", "player__banned", "exit_at"),
    )
    field = []
    for player in map(Competitor._make, rows):
        for joined_at, left_at in stays.get(player.id, ()):
            if joined_at <= player.entered_at <= left_at:
                player = player._replace(out_at=min(left_at, player.out_at or left_at))
        field.append(player)
    return field


def _ended_stays(
    competition: Competition, final_at: datetime | None
) -> dict[UUID, list[tuple[datetime, datetime]]]:
    ended = PastMembership.objects.filter(
        club=competition.club_id, left_at__gte=competition.created_at
    )
    if final_at:
        ended = ended.filter(Q(left_at__lt=final_at) | Q(ending=Ending.STRUCK_OFF))
    stays = defaultdict(list)
    for player_id, joined_at, left_at in ended.values_list("player", "joined_at", "left_at"):
        stays[player_id].append((joined_at, left_at))
    return stays
