"""Who hosts a match.

It is the person who has been in it longest. In a lobby they must also be looking at it, so that a
closed tab strands nobody, and in a club's open match they must be a member.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef

from leaderboards.models import Membership
from matches.models import Match, Seat

#: Each web process calls the roll of its streams this often.
ROLL_CALL = timedelta(seconds=10)
ABSENT_AFTER = timedelta(seconds=30)


def host_of(match: Match, people: Sequence[Seat], now: datetime) -> UUID | None:
    if match.is_quick:
        return None
    if match.finished_at:
        return match.host_id
    if match.is_lobby:
        people = sorted(people, key=lambda seat: (seat.seen_at or now) <= now - ABSENT_AFTER)
    in_line = [seat.player_id for seat in people]
    if match.is_open and match.reserved:  # It may have been booked by someone who is not playing.
        in_line.insert(0, match.host_id)
    if match.is_open and match.club_id:
        members = Membership.objects.filter(club=match.club_id).values_list("player", flat=True)
        if in_line and not members.filter(player=in_line[0]).exists():
            everyone = set(members)
            in_line = [player for player in in_line if player in everyone]
    return next(filter(None, in_line), None)


def with_outsiders_as_hosts(matches: Collection[Match]) -> set[UUID]:
    """The clubs' open matches, among these, whose host is no longer a member."""
    hosted = [match.pk for match in matches if match.is_open and match.club_id and match.host_id]
    if not hosted:
        return set()
    place = Membership.objects.filter(club=OuterRef("club"), player=OuterRef("host"))
    return set(Match.objects.filter(~Exists(place), pk__in=hosted).values_list("pk", flat=True))
