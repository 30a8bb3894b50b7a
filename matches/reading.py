"""Reading matches to show them, with no lock."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api import sql
from api.sql import Table, marks
from golf.holes import Hole
from golf.models import Game
from matches.models import Match, Seat
from matches.sql import read_matches

NO_SUCH_MATCH = gettext_lazy("There is no such match.")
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
    unranked: bool


class Scorecard(NamedTuple):
    """A seat with its games. Hundreds are read at once, and as models they cost five times more."""

    match_id: UUID
    id: int
    player_id: UUID | None
    bot: str
    ready: bool
    away: bool
    left: bool
    standing: int
    place: int | None
    rating: int | None
    kept_scores: list[int]
    username: str | None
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


_PARTS = _STAGE, _SEAT, _NAME, _GAME = (
    Table(Hole, "id", "turned", "revealed_at"),
    Table(Seat, *Scorecard._fields[:-2]),
    Table(Player, "username"),
    Table(Game, *Played._fields),
)
_CARDS = f"""
    SELECT {", ".join(part.columns for part in _PARTS)}
    FROM matches_seat JOIN matches_match ON matches_match.id = match_id
    LEFT JOIN golf_hole ON golf_hole.id = matches_match.hole_id
    LEFT JOIN accounts_player ON accounts_player.id = matches_seat.player_id
    LEFT JOIN matches_seat_games ON seat_id = matches_seat.id
    LEFT JOIN golf_game ON golf_game.id = game_id
    WHERE {{}} ORDER BY matches_seat.id, golf_game.number
"""
_LEADERS = """
    SELECT id FROM matches_seat WHERE match_id = %s {} ORDER BY "left", standing, id LIMIT {}
"""


def read(match_id: UUID) -> Match:
    """A quick match that was merged into another has no seats, and stands for that other."""
    for match in read_many([match_id]).values():
        return read(match.merged_into_id) if match.merged_into_id else match
    raise NotFound(NO_SUCH_MATCH)


def read_many(match_ids: Collection[UUID]) -> dict[UUID, Match]:
    return {match.pk: match for match in read_matches(match_ids)}


def cards_to_show(
    views: Iterable[tuple[Match, Collection[UUID | None]]],
) -> dict[UUID, list[Scorecard]]:
    """For each match, at least its leaders' cards and those of its viewers, in seating order."""
    cards: dict[UUID, list[Scorecard]] = {}
    whole = []
    for match, viewers in views:
        if match.size <= SHOWN_SEATS or len(viewers) > SHOWN_SEATS:
            whole.append(match)
            continue
        wanted = f"""matches_seat.id IN (
            SELECT id FROM ({_LEADERS.format("", SHOWN_SEATS)}) AS leaders UNION ALL
            SELECT id FROM matches_seat WHERE match_id = %s AND player_id IN ({marks(len(viewers))})
        )"""
        cards |= _cards([match], wanted, match.pk, match.pk, *viewers)
    if whole:
        cards |= _cards(whole, f"match_id IN ({marks(len(whole))})", *(one.pk for one in whole))
    return cards


def cards_of(match: Match) -> list[Scorecard]:
    """Everyone's cards, in seating order."""
    return _cards([match], "match_id = %s", match.pk)[match.pk]


def page_of_cards(match: Match, after: Sequence[int] | None, limit: int) -> list[Scorecard]:
    """Leaders first, from just after the card with that `rank_order`."""
    place = (bool(after[0]), *after[1:]) if after else ()
    seats = _LEADERS.format('AND ("left", standing, id) > (%s, %s, %s)' if after else "", "%s")
    cards = _cards([match], f"matches_seat.id IN ({seats})", match.pk, *place, limit)
    return sorted(cards[match.pk], key=attrgetter("rank_order"))


def _cards(matches: list[Match], condition: str, *values: object) -> dict[UUID, list[Scorecard]]:
    stages = {match.pk: _stage(match.hole) for match in matches}
    cards: dict[UUID, list[Scorecard]] = {match.pk: [] for match in matches}
    card = None
    for row in sql.read(_CARDS.format(condition), *values):
        stage, seat, name, game = sql.split(row, *_PARTS)
        if card is None or card.id != seat[1]:
            card = Scorecard._make([*_SEAT.values(seat), *name, []])
            cards[card.match_id].append(card)
            if _STAGE.values(stage) != stages[card.match_id]:
                raise MovedOn
        if game[0]:
            card.games.append(Played._make(_GAME.values(game)))
    return cards


def _stage(hole: Hole | None) -> list[object]:
    return [hole.pk, hole.turned, hole.revealed_at] if hole else [None, None, None]
