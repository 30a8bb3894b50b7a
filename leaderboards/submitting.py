"""Submitting a score: replay, finish and rank, in one transaction."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts import players
from accounts.models import Player
from golf import games, rounds
from golf.models import Attempt, Game
from leaderboards import counts, kinds, ranking
from leaderboards.counts import Tally
from leaderboards.kinds import DayBests
from leaderboards.seasons import days_played
from leaderboards.spans import board_name, week_of


@dataclass(frozen=True)
class Standing:
    rank: int
    players: int
    score: int


@dataclass(frozen=True)
class WeekStanding(Standing):
    period: str
    days: int
    points: int
    gained: int
    previous_rank: int | None


@dataclass(frozen=True)
class Submission:
    game: Game
    is_new: bool
    standing: Standing | None = None
    week: WeekStanding | None = None


def submit_score(player: Player, game_id: UUID, moves: str, score: int | None = None) -> Submission:
    with transaction.atomic():
        # A first score has no entry to lock, so it is the player's lock that makes retries queue.
        players.lock_without_reloading(player)
        game = games.own_game(player, game_id, lock=True)
        now = timezone.now()
        is_new = games.finish(game, moves, score, now)

        attempt: Attempt = game
        if game.number == game.mode_info.holes and game.round and not game.round.damaged:
            attempt = game.round
            if is_new:
                rounds.finish(game.round, now)
        if (scored := ranking.scored(attempt)) is None:
            return Submission(game, is_new)
        entries, withdrawn = ranking.offer(player, scored, is_new=is_new)

    mode, day = game.mode_info, scored.ranked_on
    board, week_board = kinds.attempt_boards(mode, day)[0], board_name(mode, week_of(day).label)
    if board not in entries:
        return Submission(game, is_new)
    # Read after the commit: everyone with this score is waiting for its count's lock.
    tallies = counts.tallies([board, week_board] if mode.shared else [board])
    tally, key = tallies[board], entries[board].sort_key
    if not tally.players:  # The hole has been voided.
        return Submission(game, is_new)
    standing = Standing(tally.rank(key), tally.players, kinds.sort_key(mode.scoring, key))
    if not mode.shared:
        return Submission(game, is_new, standing)
    played = days_played(mode, week_of(day), entries, withdrawn)
    return Submission(game, is_new, standing, _week_standing(day, played, tallies[week_board]))


def _week_standing(day: date, played: DayBests, tally: Tally) -> WeekStanding:
    """The move is measured from the week without this day, so a retry gets the same answer."""
    week, others = week_of(day), {other: played[other] for other in played if other != day}
    total, without = kinds.season_points(week, played), kinds.season_points(week, others)
    # The tally has the player at their new total, where they must not count as their own rival.
    previous_rank = tally.rank(-without) - (total > without) if others else None
    return WeekStanding(
        rank=tally.rank(-total),
        players=tally.players,
        score=total,
        period=week.label,
        days=len(played),
        points=kinds.points_for(played[day].sort_key),
        gained=total - without,
        previous_rank=previous_rank,
    )
