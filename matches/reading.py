"""Reading matches, with or without their locks, in as few queries and columns as will do.

Building a query costs more than running it, so each is built once and only filtered further.
With `select_related`, a match of a hundred would be built a hundred times over.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import islice
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import TextField
from django.db.models.functions import Cast
from rest_framework.exceptions import NotFound

from accounts.models import Player
from golf import engine
from golf.models import Game
from golf.modes import MATCH
from matches.models import Match, Seat
from matches.state import MatchState

NO_SUCH_MATCH = "There is no such match."

_MATCH, _SEAT, _GAME = (
    [field.attname for field in model._meta.fields] for model in (Match, Seat, Game)
)
_in_games_order = itemgetter(*_GAME)
#: What every game of a match has in common, and so need not be read.
_ANY_GAME = {"mode": MATCH.name, **dict.fromkeys(("date", "final_at", "ranked_on", "round_id"))}
_OWN_TO_GAME = [name for name in _GAME if name not in (*_ANY_GAME, "id", "player_id", "deal")]


def _game_columns(path: str) -> list[Any]:
    """The deal comes as text, so that a damaged one cannot fail the whole read."""
    return [*(f"{path}__{name}" for name in _OWN_TO_GAME), Cast(f"{path}__deal", TextField())]


_SEAT_COLUMNS = [*_SEAT, "player__username", *_game_columns("game")]
_SEATS = Seat.objects.values_list(*_SEAT_COLUMNS)
_SEATS_AND_MATCHES = Seat.objects.values_list(*_SEAT_COLUMNS, *(f"match__{c}" for c in _MATCH))
_LOCKING = Match.objects.select_for_update(no_key=True, of=["self"])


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


def read_many(match_ids: Collection[UUID]) -> dict[UUID, MatchState]:
    """One statement, so each match is seen as of one instant even without its lock."""
    rows: dict[UUID, list[Sequence[Any]]] = defaultdict(list)
    match_of_row = itemgetter(_SEAT.index("match_id"))
    for row in _SEATS_AND_MATCHES.filter(match_id__in=match_ids):
        rows[match_of_row(row)].append(row)
    return {
        match_id: _state(Match.from_db(DEFAULT_DB_ALIAS, _MATCH, own[0][-len(_MATCH) :]), own)
        for match_id, own in rows.items()
    }


def lock(match_id: UUID) -> MatchState:
    for match in _LOCKING.filter(pk=match_id):
        return lock(match.merged_into_id) if match.merged_into_id else _with_seats(match)
    raise NotFound(NO_SUCH_MATCH)


def lock_by_game(player: Player, game_id: UUID) -> MatchState | None:
    """The match in which this is the player's latest game."""
    for match in _LOCKING.filter(seats__game=game_id, seats__player=player.pk):
        return _with_seats(match)
    return None


def lock_own_seat(player: Player, game_id: UUID) -> OwnSeat | None:
    """Lock a match, and then the seat and the game, if that is the player's latest one in it.

    After waiting for a lock, PostgreSQL reads again only the rows that it locks, so all three are
    locked. It takes them in the order of the joins, which is why this starts from the match.
    """
    rows = (
        Match.objects.select_for_update(no_key=True)
        .filter(seats__game=game_id, seats__game__player=player.pk)
        .values_list(
            "due_at",
            "deserted",
            "seats__ready",
            "seats__left",
            "seats__missed",
            *_game_columns("seats__game"),
        )
    )
    for due_at, deserted, ready, left, missed, *values in rows:
        if game := _game(game_id, player, iter(values)):
            return OwnSeat(due_at, deserted, ready, left, missed, game)
    return None


def _with_seats(match: Match) -> MatchState:
    """A statement of its own, so that it sees all that the lock's last holder wrote."""
    return _state(match, list(_SEATS.filter(match_id=match.pk)))


def _state(match: Match, rows: Sequence[Sequence[Any]]) -> MatchState:
    seats = []
    for row in rows:
        values = iter(row)
        seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT, list(islice(values, len(_SEAT))))
        name = seat.player_id, next(values)
        if seat.player_id:
            player = Player.from_db(DEFAULT_DB_ALIAS, ["id", "username"], name)
            game = _game(seat.game_id, player, values, match.deal_code) if seat.game_id else None
            Seat.player.field.set_cached_value(seat, player)
            Seat.game.field.set_cached_value(seat, game)
        seats.append(seat)
    return MatchState(match, sorted(seats, key=attrgetter("pk")))


def _game(game_id: UUID, player: Player, values: Iterator[Any], spare: str = "") -> Game | None:
    """If its deal is damaged, the match's copy stands in. Without either there is no game."""
    stored = dict(zip(_OWN_TO_GAME, values, strict=False))
    deal = _decode(next(values)) or _decode(spare)
    if deal is None:
        return None
    stored.update(_ANY_GAME, id=game_id, player_id=player.pk, deal=deal)
    game = Game.from_db(DEFAULT_DB_ALIAS, _GAME, _in_games_order(stored))
    Game.player.field.set_cached_value(game, player)
    return game


@lru_cache(maxsize=512)
def _decode(code: str) -> engine.Deal | None:
    try:
        return engine.Deal.from_code(code)
    except engine.InvalidDeal:
        return None
