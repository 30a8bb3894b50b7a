"""Reading matches to show them, with no lock."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from rest_framework.exceptions import NotFound

from api.database import prepared_statements
from matches.models import LEADERS_FIRST, Match, Seat

NO_SUCH_MATCH = "There is no such match."
#: A match of up to this many shows everyone. A bigger one shows the caller and the leaders.
SHOWN_SEATS = 20


class Played(NamedTuple):
    """A seat's game on one hole."""

    id: UUID
    hole_id: int
    moves: str
    version: int
    score: int | None
    started_at: datetime
    finished_at: datetime | None
    voided: bool
    damaged: bool


class Scorecard(NamedTuple):
    """A seat with its games. Hundreds are read at once, and as models they cost five times more."""

    match_id: UUID
    id: int
    player_id: UUID | None
    username: str | None
    bot: str
    ready: bool
    away: bool
    left: bool
    standing: int
    place: int | None
    rating: int | None
    kept_scores: list[int]
    games: list[Played]

    @property
    def rank_order(self) -> tuple[int, ...]:
        return int(self.left), self.standing, self.id

    def scored(self, match: Match) -> list[Played]:
        """Its games on the holes that were played to their end."""
        hole = match.hole
        unscored = hole.pk if hole and (match.hole_is_live or hole.cut_short) else None
        return [game for game in self.games if game.hole_id != unscored]

    def scores(self, match: Match) -> list[int]:
        return self.kept_scores or [game.score or 0 for game in self.scored(match)]


class MovedOn(Exception):
    """A card turned between the reading of a match and the reading of its seats."""


_SEAT_COLUMNS = [name.replace("username", "player__username") for name in Scorecard._fields[:-1]]
# Built once and only ever filtered further, since building a query costs more than running it.
_MATCHES = Match.objects.select_related("hole")
_ROWS = Seat.objects.values_list(
    "match__turns_at", *_SEAT_COLUMNS, *(f"games__{name}" for name in Played._fields)
).order_by("id", "games__number")
_LEADERS = Seat.objects.order_by(*LEADERS_FIRST).values("pk")


def read(match_id: UUID) -> Match:
    """A quick match that was merged into another has no seats, and stands for that other."""
    for match in read_many([match_id]).values():
        return read(match.merged_into_id) if match.merged_into_id else match
    raise NotFound(NO_SUCH_MATCH)


@prepared_statements()
def read_many(match_ids: Collection[UUID]) -> dict[UUID, Match]:
    return {match.pk: match for match in _MATCHES.filter(pk__in=match_ids)}


@prepared_statements()
def cards_to_show(
    views: Iterable[tuple[Match, Collection[UUID | None]]],
) -> dict[UUID, list[Scorecard]]:
    """For each match, at least its leaders' cards and those of its viewers, in seating order."""
    cards: dict[UUID, list[Scorecard]] = {}
    whole = []
    for match, viewers in views:
        if match.size <= SHOWN_SEATS or len(viewers) > SHOWN_SEATS:
            whole.append(match)
        else:
            leaders = _LEADERS.filter(match=match.pk)[:SHOWN_SEATS]
            wanted = Q(pk__in=leaders) | Q(player__in=[viewer for viewer in viewers if viewer])
            cards |= _cards([match], _ROWS.filter(wanted, match=match.pk))
    if whole:
        cards |= _cards(whole, _ROWS.filter(match__in=[match.pk for match in whole]))
    return cards


def cards_of(match: Match) -> list[Scorecard]:
    """Everyone's cards, in seating order."""
    return _cards([match], _ROWS.filter(match=match.pk))[match.pk]


def page_of_cards(match: Match, after: Sequence[int] | None, limit: int) -> list[Scorecard]:
    """Leaders first, from just after the card with that `rank_order`."""
    seats = _LEADERS.filter(match=match.pk)
    if after:
        left, standing, seat = after
        later = Q(standing__gt=standing) | Q(standing=standing, pk__gt=seat)
        seats = seats.filter(Q(left=True) & later if left else Q(left=True) | later)
    cards = _cards([match], _ROWS.filter(match=match.pk, pk__in=seats[:limit]))[match.pk]
    return sorted(cards, key=attrgetter("rank_order"))


def _cards(
    matches: list[Match], rows: QuerySet[Seat, tuple[Any, ...]]
) -> dict[UUID, list[Scorecard]]:
    clocks = {match.pk: match.turns_at for match in matches}
    cards: dict[UUID, list[Scorecard]] = {match.pk: [] for match in matches}
    card, split = None, len(_SEAT_COLUMNS)
    for turns_at, *row in rows:
        if card is None or card.id != row[1]:
            card = Scorecard._make([*row[:split], []])
            cards[card.match_id].append(card)
            if turns_at != clocks[card.match_id]:
                raise MovedOn
        if row[split]:
            card.games.append(Played._make(row[split:]))
    return cards
