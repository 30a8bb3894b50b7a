"""Who holds which role in a club.

A stored role is an appointment. Whoever is first in line and can act is the owner, so a club is
never stuck with an owner who has left, been banned or lost their guest's token.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import TextChoices


class Role(TextChoices):
    OWNER = "owner"
    ORGANISER = "organiser"
    MEMBER = "member"


class Place(NamedTuple):
    player_id: UUID
    role: str
    appointed_at: datetime | None
    can_act: bool


def place_in_line(role: str, appointed_at: datetime | None) -> tuple[int, float]:
    """The owner sorts first, then the organisers in the order of their appointment."""
    return Role.values.index(role), appointed_at.timestamp() if appointed_at else 0


def roles_of(places: Sequence[Place]) -> dict[UUID, Role]:
    """Each member's role today, from their places, longest-standing first."""
    if not places:
        return {}
    able = [place for place in places if place.can_act] or places
    officers = [place for place in able if place.role != Role.MEMBER]
    owner = min(officers or able[:1], key=lambda one: place_in_line(one.role, one.appointed_at))
    roles = {
        place.player_id: Role.MEMBER if place.role == Role.MEMBER else Role.ORGANISER
        for place in places
    }
    return roles | {owner.player_id: Role.OWNER}
