"""A player's data, but for password and token hashes, staff rights and what moderators keep.

A table joins the export with a line in `sections_of` and a field of `ExportSerializer`. A list is
given as a queryset or a generator, and is read only as it is sent.
"""

from collections.abc import Iterator
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import Player
from golf import sealing
from golf.fields import code_of
from golf.models import Analysis, Game, Review, Round
from golf.modes import MODES
from golf.sealing import Part
from leaderboards.kinds import RATINGS, scoring_of, sort_key
from leaderboards.models import Entry
from leaderboards.spans import read_board_name
from matches.export import matches_of
from notifications import webhooks
from profiles.export.writing import in_batches
from profiles.record.history import EVERY_GAME, EVERY_ROUND, games_of, is_readable, rounds_of
from profiles.record.statistics import statistics_of
from training.export import EVERY_DRILL, exported

A = TypeVar("A", Game, Round)

ROWS_IN_A_ROUND = 1 + max(mode.holes for mode in MODES.values())
"""The round, and a game for each hole."""


def sections_of(player: Player) -> dict[str, Any]:
    # The ids of corrupt games and rounds that the audit has not marked, noted as they are met.
    corrupt: list[UUID] = []
    analysed = Analysis.objects.filter(game__player=player, version__gt=0)
    scores = player.entries.exclude(board=RATINGS)
    drills = player.drills.order_by("pk")
    return {
        "player": player,
        "stats": statistics_of(player),
        "devices": player.tokens.order_by("created_at"),
        "reminders": player.reminders.select_related("token").order_by("created_at"),
        "pairings": player.pairings.order_by("expires_at"),
        "games": _readable(player, games_of(player), EVERY_GAME, corrupt),
        "rounds": _readable(player, rounds_of(player), EVERY_ROUND, corrupt, ROWS_IN_A_ROUND),
        "damaged_games": _damaged_games(player, corrupt),
        "damaged_rounds": _damaged(player.rounds.all(), Round.objects.all(), corrupt),
        "looked_ahead": player.games.filter(looked_ahead=True).order_by("started_at"),
        "reviews": _open_reviews(player),
        "analyses": analysed.order_by("game__started_at"),
        "entries": map(_entry, in_batches(scores.order_by("achieved_at", "board"))),
        "clubs": list(player.memberships.select_related("club")),
        "past_clubs": player.past_memberships.order_by("left_at"),
        "join_requests": player.join_requests.select_related("club").order_by("asked_at"),
        "competitions": player.entrants.select_related("competition").order_by("entered_at"),
        "matches": matches_of(player),
        "match_admissions": player.match_admissions.order_by("pk"),
        "puzzles": (exported(player, drill) for drill in in_batches(drills, EVERY_DRILL)),
        "webhooks": webhooks.owned_by(player),
        "reports": player.reports_made.order_by("created_at"),
    }


def _readable(
    player: Player,
    attempts: QuerySet[A],
    table: QuerySet[A],
    corrupt: list[UUID],
    weight: int = 1,
) -> Iterator[A]:
    for attempt in in_batches(attempts.order_by("started_at"), table, weight):
        attempt.player = player
        if is_readable(attempt):
            yield attempt
        else:
            corrupt.append(attempt.pk)


def _damaged(attempts: QuerySet[A], table: QuerySet[A], corrupt: list[UUID]) -> Iterator[A]:
    damaged = Q(damaged=True) | Q(pk__in=corrupt) | ~Q(mode__in=MODES)
    yield from in_batches(attempts.filter(damaged).order_by("started_at"), table)


def _damaged_games(player: Player, corrupt: list[UUID]) -> Iterator[Game]:
    """A corrupt deal cannot be masked card by card, so one that may be secret is left out whole."""
    for game in _damaged(player.games.all(), EVERY_GAME, corrupt):
        is_shown = sealing.may_see(player.pk, Part.STOCK, game)
        vars(game)["deal_code"] = code_of(game) if is_shown else None
        yield game


def _open_reviews(player: Player) -> Iterator[Review]:
    """A review holds the best line, and a deal tried in practice may since have been sealed."""
    reviews = Review.objects.filter(game__player=player).order_by("game__started_at")
    for review in in_batches(reviews, Review.objects.select_related("game__hole")):
        if sealing.may_see(player.pk, Part.SOLUTION, review.game):
            yield review


def _entry(entry: Entry) -> dict[str, Any]:
    mode, period = read_board_name(entry.board)
    return {
        "mode": mode.name,
        "period": period,
        "score": sort_key(scoring_of(mode, period), entry.sort_key),
        "achieved_at": entry.achieved_at,
        "game": entry.game_id,
        "round": entry.round_id,
        "days": entry.days,
    }
