"""A match with its seats and their games, read as one and written back as one."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import islice
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model
from rest_framework.exceptions import NotFound

from accounts.models import Player
from golf.models import Game
from matches.models import Match, MatchStatus, Seat

NO_SUCH_MATCH = "There is no such match."
#: How soon a match is looked at again while it waits for a rival, or for a bot's line.
RETRY = timedelta(seconds=2)
#: Nobody is shown these, so a change to them alone leaves the version as it is.
HIDDEN_FIELDS = {"missed", "deserted", "due_at"}

M = TypeVar("M", bound=Model)
COLUMNS: dict[type[Model], list[str]] = {
    model: [field.attname for field in model._meta.fields] for model in (Seat, Game, Match)
}
ROWS = Seat.objects.order_by("pk").values_list(
    *COLUMNS[Seat],
    *(f"game__{column}" for column in COLUMNS[Game]),
    "player__username",
    *(f"match__{column}" for column in COLUMNS[Match]),
)


class MatchState:
    def __init__(self, match: Match, seats: list[Seat]) -> None:
        self.match, self.seats = match, seats
        self._stored_match = fields_of(match)
        self._stored_seats = {seat.pk: fields_of(seat) for seat in seats}
        self._seating_changed = False

    @property
    def remaining(self) -> list[Seat]:
        """The people and bots who have not left."""
        return [seat for seat in self.seats if not seat.left]

    @property
    def people(self) -> list[Seat]:
        """The people who have not left, longest-standing first."""
        return [seat for seat in self.seats if not seat.left and not seat.bot]

    @property
    def bots(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.bot]

    @property
    def host(self) -> Seat | None:
        return None if self.match.is_quick else next(iter(self.people), None)

    @property
    def awaits_bots(self) -> bool:
        return self.match.hole_is_live and any(not seat.bot_line for seat in self.bots)

    def is_due(self, now: datetime) -> bool:
        return self.match.due_at is not None and self.match.due_at <= now

    def seat_of(self, player_id: UUID | None) -> Seat | None:
        seats = (seat for seat in self.seats if player_id and seat.player_id == player_id)
        return next(seats, None)

    def add_seats(self, *seats: Seat) -> None:
        for seat in seats:
            seat.match = self.match
        self.seats += Seat.objects.bulk_create(seats)
        self._stored_seats |= {seat.pk: fields_of(seat) for seat in seats}
        self._seating_changed = True

    def remove_seat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        seat.delete()
        self._seating_changed = True

    def save(self, now: datetime) -> bool:
        """Write what has changed in a locked match. True if that made a new version."""
        match = self.match
        match.due_at = self._next_due(now)
        if is_new_version := self._has_visible_change():
            match.version += 1
            # A rival's save must not show, so their return shows only with some other change.
            for seat in self.seats:
                seat.away = seat.is_away
        if changes := _changes(match, self._stored_match):
            Match.objects.filter(pk=match.pk).update(**changes)
        # A turn changes a hundred seats in only a few different ways.
        alike: dict[str, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            if changes := self._seat_changes(seat):
                alike[repr(changes)].append(seat)
        for seats in alike.values():
            changed = Seat.objects.filter(pk__in=[seat.pk for seat in seats])
            changed.update(**self._seat_changes(seats[0]))
        return is_new_version

    def _seat_changes(self, seat: Seat) -> dict[str, Any]:
        return _changes(seat, self._stored_seats[seat.pk])

    def _has_visible_change(self) -> bool:
        changed = set(_changes(self.match, self._stored_match))
        changed.update(*map(self._seat_changes, self.seats))
        return self._seating_changed or bool(changed - HIDDEN_FIELDS)

    def _next_due(self, now: datetime) -> datetime | None:
        match = self.match
        if self.awaits_bots or (match.status == MatchStatus.OPEN and match.is_quick):
            return now + RETRY
        if match.status == MatchStatus.OPEN:
            return match.starts_at or match.expires_at
        return match.turns_at or match.next_hole_at


def read_many(match_ids: Collection[UUID]) -> dict[UUID, MatchState]:
    """One statement, so each match is seen as of one instant even without its lock.

    With `select_related`, a match of a hundred would be built a hundred times over.
    """
    matches: dict[UUID, Match] = {}
    seats: dict[UUID, list[Seat]] = defaultdict(list)
    for row in ROWS.filter(match__in=match_ids):
        values = iter(row)
        seat, game = _build(Seat, values), _build(Game, values)
        username = next(values)
        if seat.player_id:
            seat.player = Player.from_db(ROWS.db, ["id", "username"], [seat.player_id, username])
            if seat.game_id:
                seat.game, game.player = game, seat.player
        if seat.match_id not in matches:
            matches[seat.match_id] = _build(Match, values)
        seats[seat.match_id].append(seat)
    return {match_id: MatchState(match, seats[match_id]) for match_id, match in matches.items()}


def _build(model: type[M], values: Iterator[Any]) -> M:
    columns = COLUMNS[model]
    return model.from_db(ROWS.db, columns, list(islice(values, len(columns))))


def read(match_id: UUID, *, lock: bool = False) -> MatchState:
    """A quick match that was merged into another has no seats, and stands for that other."""
    match = Match.objects.filter(pk=match_id)
    if lock:
        list(match.select_for_update(no_key=True).values_list("pk"))
    for state in read_many([match_id]).values():
        return state
    if merged_into := match.values_list("merged_into", flat=True).first():
        return read(merged_into, lock=lock)
    raise NotFound(NO_SUCH_MATCH)


def fields_of(row: Model) -> dict[str, Any]:
    return {name: value for name, value in vars(row).items() if name != "_state"}


def _changes(row: Model, stored: dict[str, Any]) -> dict[str, Any]:
    """A list is compared with the very list that was read, so replace it rather than append."""
    return {name: value for name, value in fields_of(row).items() if stored[name] != value}
