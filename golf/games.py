"""Starting, finding, saving and finishing a game."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api.database import prepared_statements
from golf import engine, outcomes, sealing, seals
from golf.coaching import analysis_queue
from golf.errors import (
    AlreadyFinished,
    Closed,
    IllegalMove,
    ScoreMismatch,
    Sealed,
    StaleVersion,
    Unfinished,
)
from golf.models import Game, Status
from golf.modes import MATCH, MODES, Shuffle
from golf.pool import fresh_deal

NO_SUCH_GAME = "There is no such game."


class LivePlay(NamedTuple):
    """What the routes for games hand over to matches."""

    save_moves: Callable[[Player, UUID, str, int | None], Game]
    find_bot_game: Callable[[UUID], Game | None]


live_play: dict[str, LivePlay] = {}  # By mode. The matches app adds its entry as it loads.


# Built once and only ever filtered further, since building a query costs more than running it.
_SOUND = Game.objects.filter(damaged=False)
_LOCKING = _SOUND.select_for_update(no_key=True)


def sound_games() -> QuerySet[Game]:
    return _SOUND.all()


def start_game(
    player: Player,
    mode: str,
    shuffle: str = Shuffle.WINNABLE,
    rules: str | None = None,
    deal: engine.Deal | None = None,
) -> Game:
    rule_set = engine.RULE_SETS[rules] if rules else MODES[mode].rules
    return Game.objects.create(
        player=player, mode=mode, rules=rule_set.name, deal=deal or fresh_deal(rule_set, shuffle)
    )


def readable_game(viewer: Player | None, game_id: UUID) -> Game:
    game = sound_games().select_related("player").filter(pk=game_id).first()
    if game is None or not (game.player == viewer or sealing.is_public(game)):
        raise NotFound(NO_SUCH_GAME)
    return game


def game_to_show(viewer: Player | None, game_id: UUID) -> Game:
    """A readable game, or a bot's game in a match, which is not a row of this table."""
    try:
        return readable_game(viewer, game_id)
    except NotFound:
        if game := live_play[MATCH.name].find_bot_game(game_id):
            return game
        raise


def own_game(player: Player, game_id: UUID, *, lock: bool = False) -> Game:
    found = list((_LOCKING if lock else _SOUND).filter(pk=game_id, player_id=player.pk))
    if not found:
        raise NotFound(NO_SUCH_GAME)
    [game] = found
    game.player = player
    return game


def judge(game: Game, line: str) -> engine.Position:
    """Replay a line on the server's copy of the deal, under the game's own rules."""
    try:
        return engine.replay(game.deal, game.rule_set, line)
    except engine.IllegalMove as error:
        raise IllegalMove(error) from None


def save_moves(player: Player, game_id: UUID, moves: str, version: int | None = None) -> Game:
    with prepared_statements(), transaction.atomic():
        game = own_game(player, game_id, lock=True)
        if not game.mode_info.live:
            return _save_own_line(game, moves, version)
    # A match is locked before its games, so the game's lock has been given up.
    return live_play[game.mode].save_moves(player, game_id, moves, version)


def _save_own_line(game: Game, moves: str, version: int | None) -> Game:
    if moves == game.moves and game.status is not Status.EXPIRED:
        return game
    _require_playing(game)
    if version is not None and version != game.version:
        raise StaleVersion(game.version, version)
    sealing.check_line(game, moves, may_turn=True)
    judge(game, moves)
    game.moves = moves
    game.version += 1
    game.save(update_fields=["moves", "version"])
    return game


def finish(game: Game, line: str, claimed: int | None, now: datetime) -> bool:
    """Score a locked game by its line. False if this very line had finished it already."""
    if game.mode_info.live:
        raise Sealed("In a match, send your line to `ready`. The server finishes the game.")
    repeated = game.finished_at is not None and line == game.moves
    if not repeated:
        _require_playing(game)
        sealing.check_line(game, line, may_turn=False)
    position = judge(game, line)
    if not position.is_over:
        raise Unfinished(position)
    outcome = outcomes.of_game(game, position, now)
    if claimed is not None and claimed != outcome.score:
        raise ScoreMismatch(claimed, outcome.score)
    if repeated:
        return False

    game.moves = line
    game.version += 1
    outcome.store(game, "moves", "version")
    if game.mode_info.sealed:
        analysis_queue.add_finished([game])
    return True


def _require_playing(game: Game) -> None:
    if game.finished_at:
        raise AlreadyFinished
    if game.final_at and seals.has_passed(game.final_at, fresh=True):
        raise Closed(f"The hole of {game.date} no longer takes moves or scores.")
