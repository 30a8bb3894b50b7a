"""A locked match with all its seats and their games, held as one and written back as one."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any, Self
from uuid import UUID

from django.db.models import Model

from golf.fields import code_of
from golf.holes import Hole
from golf.models import Game
from matches import hosts, sql
from matches.models import Match, Seat

#: How soon a match is looked at again while it waits for a rival, or for a bot's line.
RETRY = timedelta(seconds=2)
#: A card turns this long after its clock ends, for lines that another process has in hand.
SETTLING = timedelta(seconds=0.3)
#: Nobody is shown these, so a change to them alone leaves the version as it is.
HIDDEN_FIELDS = {"missed", "deserted", "due_at", "watched_at", "seen_at"}

SCORED = Seat.games.through.objects.filter(
    game__hole__revealed_at__isnull=False, game__hole__cut_short=False
)


class MatchState:
    def __init__(self, match: Match, seats: list[Seat]) -> None:
        self.match, self.seats = match, seats
        self._stored_match = _fields_of(match)
        self._stored_seats = {seat.pk: _fields_of(seat) for seat in seats}
        self._has_news = False

    @classmethod
    def of(cls, match: Match) -> Self:
        """Its cost grows with the match, so it is for a turn of the card and not for each move."""
        seats = sql.seats_of(match)
        if hole := match.hole:
            if hole.number > 1 or not match.hole_is_live:
                sql.add_totals(seats)
            for game in (seat.game for seat in seats if seat.game):
                put_on_hole(game, hole)
        return cls(match, seats)

    @property
    def hole(self) -> Hole:
        assert self.match.hole is not None
        return self.match.hole

    @property
    def remaining(self) -> list[Seat]:
        """The people and bots who have not left."""
        return [seat for seat in self.seats if not seat.left]

    @property
    def people(self) -> list[Seat]:
        """The people who have not left, longest-standing first."""
        return [seat for seat in self.seats if not seat.left and not seat.bot]

    @property
    def in_the_hole(self) -> list[Seat]:
        """The people who still have cards to play."""
        return [seat for seat in self.people if seat.game and not seat.game.finished_at]

    @property
    def bots(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.bot]

    @property
    def awaits_bots(self) -> bool:
        return self.match.hole_is_live and not all(seat.ready for seat in self.bots)

    def seat_of(self, player_id: UUID | None) -> Seat | None:
        seats = (seat for seat in self.seats if player_id and seat.player_id == player_id)
        return next(seats, None)

    def add_seats(self, *seats: Seat) -> None:
        for seat in seats:
            seat.match = self.match
        self.seats += Seat.objects.bulk_create(seats)
        self._stored_seats |= {seat.pk: _fields_of(seat) for seat in seats}
        self.note_news()

    def remove_seat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        seat.delete()
        self.note_news()

    def note_news(self) -> None:
        """For a change that shows, and is in no field of the match or of its seats."""
        self._has_news = True

    def save(self, now: datetime) -> bool:
        """Write what has changed. True if that made a new version."""
        match = self.match
        match.due_at, match.size = self._next_due(now), len(self.seats)
        match.host_id = hosts.host_of(match, self.people, now)
        changed = set(_changes(match, self._stored_match)).union(
            *map(self._seat_changes, self.seats)
        )
        if is_new_version := self._has_news or bool(changed - HIDDEN_FIELDS):
            match.version += 1
            # A rival's save must not show, so their return shows only with some other change.
            for seat in self.seats:
                seat.away = seat.is_away
            match.waiting = sum(not (seat.ready or seat.away) for seat in self.in_the_hole)
        if changes := _changes(match, self._stored_match):
            sql.update_match(match, *changes)
        # A turn changes hundreds of seats in only a few different ways.
        alike: dict[str, list[Seat]] = defaultdict(list)
        for seat in self.seats:
            if changes := self._seat_changes(seat):
                alike[repr(changes)].append(seat)
        for seats in alike.values():
            sql.update_seats(seats, *self._seat_changes(seats[0]))
        return is_new_version

    def _seat_changes(self, seat: Seat) -> dict[str, Any]:
        return _changes(seat, self._stored_seats[seat.pk])

    def _next_due(self, now: datetime) -> datetime | None:
        match = self.match
        if self.awaits_bots or (match.is_open and match.is_quick):
            return now + RETRY
        if match.is_open:
            return match.starts_at or match.expires_at
        if match.turns_at is None:
            return match.next_hole_at
        if match.turns_at == self._stored_match["turns_at"] and match.due_at:
            return max(match.due_at, match.turns_at + SETTLING)  # A rush may have put it off.
        return match.turns_at + SETTLING


def put_on_hole(game: Game, hole: Hole) -> None:
    """The hole's deal stands in for the game's copy, so that one corrupt row stops no match."""
    game.hole, game.deal = hole, code_of(hole)


def _fields_of(row: Model) -> dict[str, Any]:
    return {field.attname: vars(row)[field.attname] for field in row._meta.fields}


def _changes(row: Model, stored: dict[str, Any]) -> dict[str, Any]:
    """A list is compared with the very list that was read, so replace it rather than append."""
    return {name: now for name, was in stored.items() if (now := vars(row)[name]) != was}
