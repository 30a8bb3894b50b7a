"""Reading matches, with or without their locks, in as few queries and columns as will do.

With `select_related`, a match of a hundred would be built a hundred times over.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import F, TextField
from django.db.models.functions import Cast
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api.database import prepared_statements
from golf import engine
from golf.models import Game
from golf.modes import MATCH
from matches.models import Match, Seat
from matches.state import MatchState

NO_SUCH_MATCH = "There is no such match."

Row = Sequence[Any]

_MATCH, _SEAT, _GAME = (
    [field.attname for field in model._meta.fields] for model in (Match, Seat, Game)
)
#: What every game of a match has in common, and so need not be read.
_ANY_GAME = {"mode": MATCH.name, **dict.fromkeys(("date", "final_at", "ranked_on", "round_id"))}
_OWN_TO_GAME = [name for name in _GAME if name not in (*_ANY_GAME, "id", "player_id", "deal")]


def _game_columns(path: str) -> list[Any]:
    """The deal comes as text, so that a damaged one cannot fail the whole read."""
    return [*(path + name for name in _OWN_TO_GAME), Cast(f"{path}deal", TextField())]


_SEAT_COLUMNS = [*_SEAT, "player__username", *_game_columns("game__")]
_USERNAME = len(_SEAT)


# Built once and only ever filtered further, since building a query costs more than running it.
# A seat's conditions go on aliases, because a later one on `seats` would join the table again.
_LOCKING = Match.objects.select_for_update(no_key=True, of=["self"])
_LOCKING_BY_SEAT = _LOCKING.filter(seats__isnull=False).alias(
    own_game=F("seats__game"), own_player=F("seats__player")
)
_SEATS = Seat.objects.values_list(*_SEAT_COLUMNS)
_SEATS_AND_MATCHES = Seat.objects.values_list(*_SEAT_COLUMNS, *(f"match__{c}" for c in _MATCH))
# After waiting for a lock, PostgreSQL reads again only the rows that it locks, so a save locks the
# match, the seat and the game. It takes them in the order of the joins, so this starts from the
# match.
_LOCKING_OWN_SEAT = (
    Match.objects.filter(seats__game__isnull=False)
    .alias(own_game=F("seats__game"), own_player=F("seats__game__player"))
    .select_for_update(no_key=True)
    .values_list(
        "due_at",
        "deserted",
        "seats__ready",
        "seats__left",
        "seats__missed",
        *_game_columns("seats__game__"),
    )
)


class OwnSeat(NamedTuple):
    """What saving a line needs to know, which is nothing of any rival."""

    due_at: datetime | None
    deserted: bool
    ready: bool
    left: bool
    missed: int
    game: Game


def read(match_id: UUID) -> MatchState:
    """A quick match that was merged into another has no seats, and stands for that other."""
    for state in read_many([match_id]).values():
        return state
    merged = Match.objects.filter(pk=match_id).values_list("merged_into", flat=True)
    if merged_into := merged.first():
        return read(merged_into)
    raise NotFound(NO_SUCH_MATCH)


@prepared_statements()
def read_many(match_ids: Collection[UUID]) -> dict[UUID, MatchState]:
    """One statement, so each match is seen as of one instant even without its lock."""
    rows: dict[UUID, list[Row]] = defaultdict(list)
    match_of_row = itemgetter(_SEAT.index("match_id"))
    for row in _SEATS_AND_MATCHES.filter(match__in=match_ids):
        rows[match_of_row(row)].append(row)
    return {match_id: _state(_match(own[0][-len(_MATCH) :]), own) for match_id, own in rows.items()}


@prepared_statements()
def lock(match_id: UUID) -> MatchState:
    for match in _LOCKING.filter(pk=match_id):
        return lock(match.merged_into_id) if match.merged_into_id else _with_seats(match)
    raise NotFound(NO_SUCH_MATCH)


@prepared_statements()
def lock_by_game(player: Player, game_id: UUID) -> MatchState | None:
    """The match in which this is the player's latest game."""
    for match in _LOCKING_BY_SEAT.filter(own_game=game_id, own_player=player.pk):
        return _with_seats(match)
    return None


@prepared_statements()
def lock_own_seat(player: Player, game_id: UUID) -> OwnSeat | None:
    """Lock a match, and then the seat and the game, if that is the player's latest one in it."""
    rows = _LOCKING_OWN_SEAT.filter(own_game=game_id, own_player=player.pk)
    for due_at, deserted, ready, left, missed, *values in rows:
        if game := _game(game_id, player, values):
            return OwnSeat(due_at, deserted, ready, left, missed, game)
    return None


def games_of(player: Player, game_ids: Collection[str]) -> list[Game]:
    """The player's games in matches, but for those whose deals cannot be read."""
    rows = player.games.filter(pk__in=game_ids).values_list("pk", *_game_columns(""))
    return [game for game_id, *stored in rows if (game := _game(game_id, player, stored))]


def _with_seats(match: Match) -> MatchState:
    """A statement of its own, so that it sees all that the lock's last holder wrote."""
    return _state(match, list(_SEATS.filter(match=match.pk)))


def _state(match: Match, rows: Sequence[Row]) -> MatchState:
    seats = []
    for row in rows:
        seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT, row[:_USERNAME])
        if seat.player_id:
            player = Player.from_db(
                DEFAULT_DB_ALIAS, ["id", "username"], [seat.player_id, row[_USERNAME]]
            )
            stored = row[_USERNAME + 1 :]
            game = _game(seat.game_id, player, stored, match.deal_code) if seat.game_id else None
            seat.player = player
            # Assigning None in place of an unreadable game would take its id from the seat.
            Seat.game.field.set_cached_value(seat, game)
        seats.append(seat)
    return MatchState(match, sorted(seats, key=attrgetter("pk")))


def _game(game_id: UUID, player: Player, stored: Row, spare: str = "") -> Game | None:
    """If its deal is damaged, the match's copy stands in. Without either there is no game."""
    deal = _decode(stored[len(_OWN_TO_GAME)]) or _decode(spare)
    if deal is None:
        return None
    values = dict(zip(_OWN_TO_GAME, stored, strict=False))
    values.update(_ANY_GAME, id=game_id, player_id=player.pk, deal=deal)
    game = Game.from_db(DEFAULT_DB_ALIAS, _GAME, [values[name] for name in _GAME])
    game.player = player
    return game


def _match(row: Row) -> Match:
    return Match.from_db(DEFAULT_DB_ALIAS, _MATCH, row)


@lru_cache(maxsize=512)
def _decode(code: str) -> engine.Deal | None:
    try:
        return engine.Deal.from_code(code)
    except engine.InvalidDeal:
        return None
