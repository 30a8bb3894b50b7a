"""A player's line in a match: saving it, and committing to it."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api.database import prepared_statements
from golf import games
from golf.engine import TURN
from golf.errors import Closed, Sealed, StaleVersion, Unfinished
from golf.models import Game
from matches import turns
from matches.changing import changing_with, wait_for_bots
from matches.errors import Conflict
from matches.models import Seat
from matches.reading import OwnSeat, lock, lock_by_game, lock_own_seat, read
from matches.state import MatchState

BOT_PATIENCE_SECONDS = 3


def match_of(player_id: UUID, game_id: UUID) -> UUID | None:
    """The match in which a player has, or had, this game."""
    matches = Seat.objects.filter(player=player_id).values_list("match", flat=True)
    return (
        matches.filter(game=game_id).first()
        or matches.filter(game_ids__icontains=str(game_id)).first()
    )


def is_playing(player_id: UUID, match_id: UUID) -> bool:
    """Someone who has left is still counted, since they could tell a friend who has not."""
    return Seat.objects.filter(match=match_id, player=player_id, match__finished_at=None).exists()


def save_moves(player: Player, game_id: UUID, moves: str, version: int | None = None) -> Game:
    """Save or undo plays since the last card. Nothing that a rival can see changes."""
    with transaction.atomic():
        # Nearly always no clock has ended or been missed, and then only the game changes.
        own = lock_own_seat(player, game_id)
        if own and own.due_at and own.due_at > timezone.now() and not (own.missed or own.deserted):
            return _save_line(own, own.game, moves, version)
    with changing_with(partial(_lock_match, player, game_id)) as state:
        seat, game = _seat_and_game(state, player, game_id)
        _save_line(seat, game, moves, version)
        _mark_present(state, seat)
    return game


def declare_ready(player: Player, game_id: UUID, moves: str) -> MatchState:
    """Save a line and commit to it. The card turns if nobody else is being waited for."""
    with changing_with(partial(_lock_match, player, game_id)) as state:
        seat, game = _seat_and_game(state, player, game_id)
        is_committed = seat.ready or game.finished_at is not None
        is_repeat = game.moves.startswith(moves + TURN) or (is_committed and moves == game.moves)
        if not is_repeat:
            _check_line(seat, game, moves)
            position = games.judge(game, moves)
            if not position.stock and not position.is_over:
                raise Unfinished(position)
            _store(game, moves)
            if position.is_over:
                turns.finish_game(game, timezone.now())
            seat.ready = True
        _mark_present(state, seat)
    if state.awaits_bots:
        wait_for_bots(state.match.pk, BOT_PATIENCE_SECONDS)
        return read(state.match.pk)
    return state


def _lock_match(player: Player, game_id: UUID) -> MatchState:
    if state := lock_by_game(player, game_id):
        return state
    if match_id := match_of(player.pk, game_id):
        return lock(match_id)
    raise NotFound("You have no such game in a match.")


def _seat_and_game(state: MatchState, player: Player, game_id: UUID) -> tuple[Seat, Game]:
    seat = state.seat_of(player.pk)
    if seat is None:
        raise NotFound(games.NO_SUCH_GAME)
    if seat.game and seat.game.pk == game_id:
        return seat, seat.game
    return seat, games.own_game(player, game_id)  # A late retry, for an earlier hole.


def _save_line(seat: Seat | OwnSeat, game: Game, moves: str, version: int | None) -> Game:
    if moves != game.moves:
        _check_line(seat, game, moves)
        if version is not None and version != game.version:
            raise StaleVersion(game.version, version)
        games.judge(game, moves)
        _store(game, moves)
    return game


def _check_line(seat: Seat | OwnSeat, game: Game, line: str) -> None:
    """Looks only at the two lines and never at the cards, so a refusal tells nothing of them."""
    if line.count(TURN) > game.moves.count(TURN):
        raise Sealed("In a match the server turns the stock, for everyone at once. Say ready.")
    if seat.left:
        raise Closed("You have left this match.")
    if game.finished_at:
        raise Conflict("Your line for this hole is complete, and cannot change.")
    if not line.startswith(game.moves[: game.moves.rfind(TURN) + 1]):
        raise Conflict("A card has turned since that line. Fetch the match again.")
    if seat.ready:
        raise Conflict("You have said ready, so your line stands until the next card.")


@prepared_statements()
def _store(game: Game, moves: str) -> None:
    if moves != game.moves:
        game.moves, game.version = moves, game.version + 1
        game.save(update_fields=["moves", "version"])


def _mark_present(state: MatchState, seat: Seat) -> None:
    if not seat.left and not state.match.finished_at:
        seat.missed, state.match.deserted = 0, False
