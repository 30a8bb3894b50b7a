"""What entrants scored, read from their Medals.

A card has a byte for each day, so that 500 cards of 92 days are added up and compared at the speed
of strings. It is 0 for a day that earned nothing, and otherwise stands for the strokes.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django.core.cache import cache
from django.db.models import Exists, OuterRef, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from competitions import timetable
from competitions.field import Competitor
from competitions.models import Competition
from daily.models import Hole
from golf.calendar import DAY
from golf.models import Game
from golf.modes import MEDAL
from leaderboards.kinds import points_for

Card = bytes

ZERO_STROKES = 100
POINTS = bytes([0, *(points_for(byte - ZERO_STROKES) for byte in range(1, 256))])
KEPT_SECONDS = 600


def points_on(card: Card) -> bytes:
    return card.translate(POINTS)


def strokes_on(card: Card, index: int) -> int:
    return card[index] - ZERO_STROKES


def blank(first: date, last: date) -> Card:
    return bytes(max(0, (last - first).days + 1))


def merit(card: Card, best_days: int | None = None) -> tuple[int, bytes]:
    """The greater wins: the total, and then countback from the last day."""
    points = points_on(card)
    return sum(sorted(points)[-best_days:] if best_days else points), points[::-1]


def read_cards(
    competition: Competition, first: date, last: date, only: Collection[UUID] | None = None
) -> dict[UUID, Card]:
    """The cards of those who scored on any of these days."""
    if last < first:
        return {}
    entry = competition.entrants.filter(
        player=OuterRef("player"), entered_at__lte=OuterRef("started_at")
    )
    games = Game.objects.counted().filter(
        Exists(entry), mode=MEDAL.name, date__range=(first, last), ranked_on__isnull=False
    )
    if competition.cancelled_at:
        games = games.filter(finished_at__lt=competition.cancelled_at)
    if only is not None:
        games = games.filter(player__in=only)
    cards: dict[str, bytearray] = defaultdict(lambda: bytearray(blank(first, last)))
    # The id is read as text, because making a UUID of each row's costs more than all the rest.
    rows: Iterable[Any] = games.values_list(Cast("player", TextField()), "date", "score")
    for player_id, day, strokes in rows:
        cards[player_id][(day - first).days] = ZERO_STROKES + strokes
    return {UUID(player_id): bytes(card) for player_id, card in cards.items()}


def league_cards(league: Competition, field: Sequence[Competitor]) -> dict[UUID, Card]:
    """Everyone's card, up to today."""
    first, last = league.days_of_round(1)
    last = min(last, timetable.today())
    final = max(first - DAY, min(last, timetable.last_final_day(settled=True)))
    past, recent = _final_cards(league, field, first, final), read_cards(league, final + DAY, last)
    no_past, no_recent = blank(first, final), blank(final + DAY, last)
    return {one.id: past.get(one.id, no_past) + recent.get(one.id, no_recent) for one in field}


def _final_cards(
    league: Competition, field: Sequence[Competitor], first: date, last: date
) -> dict[UUID, Card]:
    """Final days are kept for a while, under a key that names every void among them.

    Only a score that the audit corrects has to wait for the cache to expire.
    """
    if last < first or not field:
        return {}
    holes = Hole.objects.filter(mode=MEDAL.name, date__range=(first, last), voided=True)
    games = Game.objects.filter(
        voided=True, started_at__gte=league.created_at, player__entrants__competition=league
    )
    voids = [sorted(rows.values_list("pk", flat=True)) for rows in (holes, games)]
    key = f"cards:{league.pk}:{last}:{hashlib.sha256(repr(voids).encode()).hexdigest()}"
    if (kept := cache.get(key)) is None:
        kept = timezone.now(), read_cards(league, first, last)
        cache.set(key, kept, KEPT_SECONDS)
    read_at, cards = kept
    # Whoever has entered afresh since then has nothing on those days.
    return {one.id: cards[one.id] for one in field if one.id in cards and one.entered_at < read_at}
