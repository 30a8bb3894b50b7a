"""Submitting a score: replay, finish and rank, in one transaction."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts import players
from accounts.models import Player
from golf import games, rounds
from golf.models import Attempt, Game
from leaderboards import ranking, sql
from leaderboards.boards import Board
from leaderboards.periods import boards_of


@dataclass(frozen=True)
class Standing:
    rank: int
    players: int
    score: int


@dataclass(frozen=True)
class Submission:
    game: Game
    standing: Standing | None
    is_new: bool


def submit_score(player: Player, game_id: UUID, moves: str, score: int | None = None) -> Submission:
    with transaction.atomic():
        # A first score has no entry to lock, so it is the player's lock that makes retries queue.
        player = players.lock_active(player)
        game = games.own_game(player, game_id, lock=True)
        now = timezone.now()
        is_new = games.finish(game, moves, score, now)

        attempt: Attempt = game
        if game.hole == game.mode_info.holes and game.round and not game.round.damaged:
            attempt = game.round
            if is_new:
                rounds.finish(game.round, now)
        if not (boards := boards_of(attempt)):
            return Submission(game, None, is_new)
        bests = ranking.offer(player, attempt) if is_new else sql.entries_of(player.pk, boards)

    # Read after the commit: everyone with this score is waiting for its count's lock.
    board, best = Board(game.mode_info, boards[0]), bests.get(boards[0])
    if best is None or not board.players:
        return Submission(game, None, is_new)
    standing = Standing(board.rank(best.sort_key), board.players, board.score(best.sort_key))
    return Submission(game, standing, is_new)
