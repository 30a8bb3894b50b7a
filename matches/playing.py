"""A player's line in a match: saving it, and committing to it.

Each reads and writes only the player's own seat and game, so it costs the same in a match of any
size. The match counts down those whom the card waits for, and whoever is last loads everyone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api import arrivals, streams
from api.database import prepared_statements
from golf import games, sealing
from golf.engine import TURN
from golf.errors import Closed, StaleVersion, Unfinished
from golf.models import Game
from matches import turns
from matches.changing import LOCKING, move_on
from matches.errors import Conflict
from matches.models import Match, Seat
from matches.state import SETTLING, MatchState, put_on_hole

_SEATED_GAMES = Seat.games.through.objects.select_related("seat", "game__hole")


def match_of(game_id: UUID) -> UUID | None:
    return Seat.objects.filter(games=game_id).values_list("match", flat=True).first()


def is_playing(player_id: UUID, match_id: UUID) -> bool:
    """Someone who has left is still counted, since they could tell a friend who has not."""
    return Seat.objects.filter(match=match_id, player=player_id, match__finished_at=None).exists()


@prepared_statements()
def save_moves(player: Player, game_id: UUID, moves: str, version: int | None = None) -> Game:
    """Save any game. In a match, nothing that a rival can see changes."""
    while not (game := games.own_game(player, game_id)).mode_info.live:
        if games.save_line(game, moves, version):
            return game
    with _own_turn(player, game_id) as (match, seat, game):
        if moves != game.moves:
            _check_line(seat, game, moves)
            if version is not None and version != game.version:
                raise StaleVersion(game.version, version)
            games.judge(game, moves)
            _store(game, moves)
        _mark_present(match, seat)
    return game


@prepared_statements()
def declare_ready(player: Player, game_id: UUID, moves: str) -> Match:
    """Save a line and commit to it. The card turns if nobody else is being waited for."""
    with _own_turn(player, game_id) as (match, seat, game):
        is_committed = seat.ready or game.finished_at is not None
        is_repeat = game.moves.startswith(moves + TURN) or (is_committed and moves == game.moves)
        if not is_repeat:
            _commit(match, seat, game, moves)
        _mark_present(match, seat)
        if match.hole_is_live and not match.waiting:
            state = MatchState.of(match)
            if not is_repeat:
                state.note_news()  # So that someone who has come back is counted again.
            move_on(state, timezone.now())
    return match


@contextmanager
def _own_turn(player: Player, game_id: UUID) -> Iterator[tuple[Match, Seat, Game]]:
    """Lock a game's match. As in `changing`, a turn that was due is committed first."""
    with transaction.atomic():
        match, heard = _lock_match(player, game_id), arrivals.heard_until()
        if not match.is_due(heard):
            _hold_card(match, heard)
            yield _with_own_seat(match, player, game_id)
            return
        move_on(MatchState.of(match), timezone.now())
    with transaction.atomic():
        yield _with_own_seat(_lock_match(player, game_id), player, game_id)


def _hold_card(match: Match, heard: datetime) -> None:
    """While this process works through lines that came in time, no other may turn the card."""
    now = timezone.now()
    is_behind = match.turns_at and heard <= match.turns_at < now
    if is_behind and match.due_at and match.due_at < now + SETTLING:
        match.due_at = now + 2 * SETTLING
        Match.objects.filter(pk=match.pk).update(due_at=match.due_at, changed_at=Now())


def _lock_match(player: Player, game_id: UUID) -> Match:
    for match in LOCKING.filter(seats__games=game_id, seats__player=player.pk):
        return match
    raise NotFound("You have no such game in a match.")


def _with_own_seat(match: Match, player: Player, game_id: UUID) -> tuple[Match, Seat, Game]:
    """A statement of its own, so that it sees all that the lock's last holder wrote."""
    for seated in _SEATED_GAMES.filter(game=game_id):
        game: Game = seated.game
        if game.hole and game.player_id == player.pk:
            game.player = player
            put_on_hole(game, game.hole)
            if game.hole_id == match.hole_id:
                match.hole = game.hole
            return match, seated.seat, game
    raise NotFound(games.NO_SUCH_GAME)


def _commit(match: Match, seat: Seat, game: Game, moves: str) -> None:
    _check_line(seat, game, moves)
    position = games.judge(game, moves)
    if not position.stock and not position.is_over:
        raise Unfinished(position)
    _store(game, moves)
    if position.is_over:
        turns.finish_game(game, timezone.now())
    match.version, match.waiting = match.version + 1, max(0, match.waiting - (not seat.away))
    seat.ready, seat.away = True, False
    Seat.objects.filter(pk=seat.pk).update(ready=True, away=False)
    Match.objects.filter(pk=match.pk).update(
        version=match.version, waiting=match.waiting, changed_at=Now()
    )
    transaction.on_commit(streams.wake)


def _check_line(seat: Seat, game: Game, line: str) -> None:
    sealing.check_line(game, line, may_turn=False)
    if seat.left:
        raise Closed("You have left this match.")
    if game.finished_at:
        raise Conflict("Your line for this hole is complete, and cannot change.")
    if game.hole and game.hole.is_final:
        raise Closed("This match is over, because it was conceded.")
    if seat.ready:
        raise Conflict("You have said ready, so your line stands until the next card.")


def _store(game: Game, moves: str) -> None:
    if moves != game.moves:
        game.moves, game.version = moves, game.version + 1
        game.save(update_fields=["moves", "version"])


def _mark_present(match: Match, seat: Seat) -> None:
    if (seat.missed or match.deserted) and not (seat.left or match.finished_at):
        seat.missed, match.deserted = 0, False
        seat.save(update_fields=["missed"])
        match.save(update_fields=["deserted"])
