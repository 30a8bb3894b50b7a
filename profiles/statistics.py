"""A player's record in each mode."""

from typing import Any

from django.db.models import Avg, Count, Max, Min, Q

from accounts.models import Player
from daily.streaks import streak_of
from golf.modes import LISTED_MODES, MODES, Scoring


def statistics_of(player: Player) -> dict[str, Any]:
    """Round modes count rounds, and a round is cleared when all its holes are."""
    modes: dict[str, dict[str, Any]] = {
        name: {"played": 0, "cleared": 0, "best": None, "mean": None} for name in LISTED_MODES
    }
    for attempts in (player.games.filter(round=None), player.rounds.all()):
        totals = (
            attempts.filter(finished_at__isnull=False, voided=False, mode__in=LISTED_MODES)
            .values("mode")
            .annotate(
                played=Count("pk"),
                clears=Count("pk", filter=Q(cleared=True)),
                lowest=Min("score"),
                highest=Max("score"),
                mean=Avg("score"),
            )
        )
        for total in totals:
            in_strokes = MODES[total["mode"]].scoring is Scoring.STROKES
            modes[total["mode"]] = {
                "played": total["played"],
                "cleared": total["clears"],
                "best": total["lowest"] if in_strokes else total["highest"],
                "mean": round(total["mean"], 2),
            }
    return {"modes": modes, "streak": streak_of(player)}
