"""Starting, finding, saving and finishing a game."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound

from accounts.models import Player
from golf import engine, outcomes, sealing, sql
from golf.coaching import analysis_queue, foresight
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
from golf.modes import MODES, PRACTICE, Scoring, Shuffle
from golf.pool import fresh_deal

NO_SUCH_GAME = gettext_lazy("There is no such game.")


def sound_games() -> QuerySet[Game]:
    return Game.objects.filter(damaged=False).select_related("hole")


def start_game(
    player: Player,
    mode: str,
    shuffle: str = Shuffle.WINNABLE,
    rules: str | None = None,
    deal: engine.Deal | None = None,
    scoring: str | None = None,
) -> Game:
    rule_set = engine.RULE_SETS[rules] if rules else MODES[mode].rules
    return Game.objects.create(
        player=player,
        mode=mode,
        rules=rule_set.name,
        deal=deal or fresh_deal(rule_set, shuffle),
        for_points=mode == PRACTICE.name and scoring == Scoring.POINTS,
    )


def readable_game(viewer: Player | None, game_id: UUID, *, of_bots: bool = False) -> Game:
    game = sound_games().select_related("player").filter(pk=game_id).first()
    if game is None or (game.bot and not of_bots):
        raise NotFound(NO_SUCH_GAME)
    if not sealing.may_see(viewer.pk if viewer else None, sealing.Part.TABLE, game):
        raise NotFound(NO_SUCH_GAME)
    return game


def own_game(player: Player, game_id: UUID, *, lock: bool = False) -> Game:
    if (game := sql.own_game(player.pk, game_id, lock=lock)) is None:
        raise NotFound(NO_SUCH_GAME)
    game.player = player
    return game


def judge(game: Game, line: str) -> engine.Position:
    """Replay a line on the server's copy of the deal, under the game's own rules."""
    try:
        return engine.replay(game.deal, game.rule_set, line)
    except engine.IllegalMove as error:
        raise IllegalMove(error) from None


def save_line(game: Game, moves: str, version: int | None = None) -> bool:
    """Save a game that is not in a match. False if it has changed, and must be read again."""
    if moves == game.moves and game.status is not Status.EXPIRED:
        return True
    _require_playing(game)
    if version is not None and version != game.version:
        raise StaleVersion(game.version, version)
    sealing.check_line(game, moves, may_turn=True)
    judge(game, moves)
    if saved := sql.save_line_unless_changed(game, moves):
        if moves.count(engine.TURN) < game.moves.count(engine.TURN):
            foresight.note_looking_ahead(game)
        game.moves, game.version = moves, game.version + 1
    return saved


def finish(game: Game, line: str, claimed: int | None, now: datetime) -> bool:
    """Score a locked game by its line. False if this very line had finished it already."""
    if game.mode_info.live:
        raise Sealed(_("In a match, send your line to `ready`. The server finishes the game."))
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
    if game.hole and game.hole.is_final:
        raise Closed(
            _("The hole of {date} no longer takes moves or scores.").format(date=game.date)
        )
