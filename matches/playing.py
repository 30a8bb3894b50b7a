"""A player's line in a match: saving it, and committing to it.

Each reads and writes only the player's own seat and game, so it costs the same in a match of any
size. The match counts down those whom the card waits for, and whoever is last loads everyone.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotFound

from accounts.models import Player
from api import arrivals, streams
from api.sql import update
from golf import games, sealing
from golf.engine import TURN
from golf.errors import Closed, StaleVersion, Unfinished
from golf.models import Game
from matches import sql, turns
from matches.changing import move_on
from matches.errors import Conflict
from matches.models import Match, Seat
from matches.state import SETTLING, MatchState, put_on_hole


def match_of(game_id: UUID) -> UUID | None:
    return Seat.objects.filter(games=game_id).values_list("match", flat=True).first()


def is_playing(player_id: UUID, match_id: UUID) -> bool:
    """Someone who has left is still counted, since they could tell a friend who has not."""
    return Seat.objects.filter(match=match_id, player=player_id, match__finished_at=None).exists()


def save_moves(player: Player, game_id: UUID, moves: str, version: int | None = None) -> Game:
    """Save any game. In a match, nothing that a rival can see changes."""
    while not (game := games.own_game(player, game_id)).mode_info.live:
        if games.save_line(game, moves, version):
            return game
    if _save_quickly(game, moves, version):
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


def _save_quickly(game: Game, moves: str, version: int | None) -> bool:
    """Nearly every save is a good line in good time. Any other is judged under the match's lock."""
    if moves == game.moves or version not in (None, game.version) or game.hole is None:
        return False
    put_on_hole(game, game.hole)
    try:
        sealing.check_line(game, moves, may_turn=False)
        games.judge(game, moves)
    except APIException:
        return False
    if saved := sql.save_line_in_good_time(game, moves, timezone.now()):
        game.moves, game.version = moves, game.version + 1
    return saved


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
        sql.update_match(match, "due_at")


def _lock_match(player: Player, game_id: UUID) -> Match:
    if (match := sql.lock_match_of(player.pk, game_id)) is None:
        raise NotFound(_("You have no such game in a match."))
    return match


def _with_own_seat(match: Match, player: Player, game_id: UUID) -> tuple[Match, Seat, Game]:
    if (seated := sql.seated_game(player.pk, game_id)) is None:
        raise NotFound(games.NO_SUCH_GAME)
    seat, game = seated
    assert game.hole is not None
    game.player = player
    put_on_hole(game, game.hole)
    if game.hole_id == match.hole_id:
        match.hole = game.hole
    return match, seat, game


def _commit(match: Match, seat: Seat, game: Game, moves: str) -> None:
    _check_line(seat, game, moves)
    position = games.judge(game, moves)
    if not position.stock and not position.is_over:
        raise Unfinished(position)
    _store(game, moves)  # Even if it is the saved line, so that no quick save can follow it.
    if position.is_over:
        turns.finish_game(game, timezone.now())
    match.version, match.waiting = match.version + 1, max(0, match.waiting - (not seat.away))
    seat.ready, seat.away = True, False
    sql.update_seats([seat], "ready", "away")
    sql.update_match(match, "version", "waiting")
    transaction.on_commit(streams.wake)


def _check_line(seat: Seat, game: Game, line: str) -> None:
    sealing.check_line(game, line, may_turn=False)
    if seat.left:
        raise Closed(_("You have left this match."))
    if game.finished_at:
        raise Conflict(_("Your line for this hole is complete, and cannot change."))
    if game.hole and game.hole.is_final:
        raise Closed(_("This match is over, because it was conceded."))
    if seat.ready:
        raise Conflict(_("You have said ready, so your line stands until the next card."))


def _store(game: Game, moves: str) -> None:
    game.moves, game.version = moves, game.version + 1
    update(game, "moves", "version")


def _mark_present(match: Match, seat: Seat) -> None:
    if (seat.missed or match.deserted) and not (seat.left or match.finished_at):
        seat.missed, match.deserted = 0, False
        seat.save(update_fields=["missed"])
        match.save(update_fields=["deserted"])
