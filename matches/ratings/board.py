"""The board of ratings, and one player's place on it."""

from collections import Counter
from functools import cached_property
from typing import Any

from django.core.cache import caches
from django.db.models import Count, Max, Q, QuerySet

from accounts.models import Player
from api.caching import KEEP_SECONDS
from leaderboards.models import Club
from matches.models import Rating, RatingChange

BAND = 50
"""The distribution groups ratings this many points at a time."""
HISTORY_POINTS = 200
BEST_FIRST = ("-value", "changed_at", "player")


class RatingBoard:
    def __init__(self, club: Club | None = None) -> None:
        self.club = club
        self.ratings = Rating.objects.filter(player__banned=False)
        if club:
            self.ratings = self.ratings.filter(player__memberships__club=club)

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many players have each rating.

        The whole board is counted once a second, and again after a rated match, so that its
        players find themselves counted. A ban or a void may take that second to show.
        """
        if self.club:
            return self._count()
        latest = RatingChange.objects.aggregate(latest=Max("pk"))["latest"]
        return caches["local"].get_or_set(f"ratings:{latest}", self._count, KEEP_SECONDS) or {}

    def _count(self) -> dict[int, int]:
        return dict(self.ratings.values_list("value").annotate(Count("pk")))

    @property
    def distribution(self) -> list[dict[str, int]]:
        bands: Counter[int] = Counter()
        for value, players in self.counts.items():
            bands[value - value % BAND] += players
        return [{"score": band, "players": bands[band]} for band in sorted(bands, reverse=True)]

    def rank(self, rating: Rating) -> int:
        return 1 + sum(players for value, players in self.counts.items() if value > rating.value)

    def find(self, player: Player) -> Rating | None:
        return self.ratings.select_related("player").filter(player=player).first()

    def rows_after(self, last: Rating | None) -> QuerySet[Rating]:
        rows = self.ratings.select_related("player").order_by(*BEST_FIRST)
        return rows.filter(_below(last)) if last else rows

    def start_around(self, mine: Rating, limit: int) -> Rating | None:
        """The row before a page that has this rating in its middle. None for the first page."""
        above = self.ratings.exclude(_below(mine)).exclude(pk=mine.pk).order_by(*BEST_FIRST)
        return next(iter(above.reverse()[limit // 2 : limit // 2 + 1]), None)


def rating_record(player: Player) -> dict[str, Any] | None:
    """None for someone who has not played a rated match."""
    rating = Rating.objects.filter(player=player).first()
    if rating is None:
        return None
    counted = player.rating_changes.filter(match__voided=False).order_by("-pk")
    latest = counted.values_list("match__finished_at", "mu")[:HISTORY_POINTS]
    return {
        "value": rating.value,
        "provisional": rating.provisional,
        "played": rating.played,
        "rank": RatingBoard().rank(rating),
        "history": [{"at": at, "rating": round(mu)} for at, mu in latest][::-1],
    }


def _below(rating: Rating) -> Q:
    later = Q(changed_at__gt=rating.changed_at)
    tied = Q(changed_at=rating.changed_at, player__gt=rating.player_id)
    return Q(value__lt=rating.value) | Q(later | tied, value=rating.value)
