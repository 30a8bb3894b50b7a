"""Who was in a club when. A final table, and so an honour, is among the members at its end."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from leaderboards.models import Club, Ending, Membership
from leaderboards.periods import Period


class Stay(NamedTuple):
    player_id: UUID
    joined_at: datetime
    left_at: datetime | None = None


def stays_in(club: Club) -> list[Stay]:
    """Someone who was struck off is treated as never having been there."""
    present = Membership.objects.filter(club=club).values_list("player", "joined_at")
    past = club.past_memberships.exclude(ending=Ending.STRUCK_OFF)
    ended = past.values_list("player", "joined_at", "left_at")
    return [Stay(*row) for row in present] + [Stay(*row) for row in ended]


def members_at(stays: Iterable[Stay], time: datetime) -> set[UUID]:
    return {who for who, joined, left in stays if joined < time and not (left and left < time)}


def members_during(club: Club, period: Period) -> set[UUID]:
    """Those whom the club's table lists."""
    if period.closes_at and period.final:
        return members_at(stays_in(club), period.closes_at)
    return {member.pk for member in club.members}
