"""A match with its seats and their games, held as one and written back as one."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Model
from django.db.models.functions import Now

from api.database import prepared_statements
from matches.models import Match, MatchStatus, Seat

#: How soon a match is looked at again while it waits for a rival, or for a bot's line.
RETRY = timedelta(seconds=2)
#: Nobody is shown these, so a change to them alone leaves the version as it is.
HIDDEN_FIELDS = {"missed", "deserted", "due_at", "watched_at"}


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

    @prepared_statements()
    def save(self, now: datetime) -> bool:
        """Write what has changed in a locked match. True if that made a new version."""
        match = self.match
        match.due_at = self._next_due(now)
        changed = set(_changes(match, self._stored_match)).union(
            *map(self._seat_changes, self.seats)
        )
        if is_new_version := self._seating_changed or bool(changed - HIDDEN_FIELDS):
            match.version += 1
            # A rival's save must not show, so their return shows only with some other change.
            for seat in self.seats:
                seat.away = seat.is_away
        if changes := _changes(match, self._stored_match):
            Match.objects.filter(pk=match.pk).update(changed_at=Now(), **changes)
        # A turn changes a hundred seats in only a few different ways.
        alike: dict[str, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            if changes := self._seat_changes(seat):
                alike[repr(changes)].append(seat)
        for seats in alike.values():
            rows = Seat.objects.filter(pk__in=[seat.pk for seat in seats])
            rows.update(**self._seat_changes(seats[0]))
        return is_new_version

    def _seat_changes(self, seat: Seat) -> dict[str, Any]:
        return _changes(seat, self._stored_seats[seat.pk])

    def _next_due(self, now: datetime) -> datetime | None:
        match = self.match
        if self.awaits_bots or (match.status == MatchStatus.OPEN and match.is_quick):
            return now + RETRY
        if match.status == MatchStatus.OPEN:
            return match.starts_at or match.expires_at
        return match.turns_at or match.next_hole_at


def fields_of(row: Model) -> dict[str, Any]:
    fields = vars(row).copy()
    del fields["_state"]
    return fields


def _changes(row: Model, stored: dict[str, Any]) -> dict[str, Any]:
    """A list is compared with the very list that was read, so replace it rather than append."""
    fields = fields_of(row)
    if fields == stored:
        return {}
    return {name: value for name, value in fields.items() if stored[name] != value}
