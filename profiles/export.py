"""A player's data, but for password and token hashes, staff rights and the admin's history."""

from typing import Any

from accounts.models import Player
from golf.models import Analysis, Review
from leaderboards.kinds import scoring_of, sort_key
from leaderboards.models import Entry
from leaderboards.spans import read_board_name
from profiles.record.history import games_of, rounds_of
from profiles.record.statistics import statistics_of


def export_of(player: Player) -> dict[str, Any]:
    return {
        "player": player,
        "stats": statistics_of(player),
        "devices": player.tokens.order_by("created_at"),
        "pairings": player.pairings.order_by("expires_at"),
        "games": games_of(player).order_by("started_at"),
        "rounds": rounds_of(player).order_by("started_at"),
        "reviews": Review.objects.filter(game__player=player).order_by("game__started_at"),
        "analyses": Analysis.objects.filter(game__player=player, version__gt=0).order_by(
            "game__started_at"
        ),
        "entries": [_entry(entry) for entry in player.entries.order_by("achieved_at", "board")],
        "clubs": player.memberships.select_related("club"),
    }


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
