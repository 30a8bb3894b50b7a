"""A player's record in each mode."""

from functools import partial
from typing import Any

from django.db.models import Count, Max, Min, Q, Sum

from accounts.models import Player
from daily.streaks import streak_of
from golf.coaching import handicaps
from golf.modes import DAILY, LISTED_MODES, MODES, Mode, Scoring
from matches.ratings.board import rating_record

COUNTED = Q(finished_at__isnull=False, voided=False)


def statistics_of(player: Player) -> dict[str, Any]:
    """Round modes count rounds, and a round is cleared when all its holes are."""
    modes: dict[str, dict[str, Any]] = {
        name: {"played": 0, "cleared": 0, "best": None, "mean": None, "total": 0}
        for name in LISTED_MODES
    }
    for attempts in (player.games.filter(round=None), player.rounds.all()):
        totals = (
            attempts.filter(COUNTED, mode__in=LISTED_MODES)
            .values("mode")
            .annotate(
                played=Count("pk"),
                clears=Count("pk", filter=Q(cleared=True)),
                lowest=Min("score"),
                highest=Max("score"),
                summed=Sum("score"),
            )
        )
        for total in totals:
            in_strokes = MODES[total["mode"]].scoring is Scoring.STROKES
            modes[total["mode"]] = {
                "played": total["played"],
                "cleared": total["clears"],
                "best": total["lowest"] if in_strokes else total["highest"],
                "mean": round(total["summed"] / total["played"], 2),
                "total": total["summed"],
            }
    for name, record in modes.items():
        record["days"] = _by_days(player, MODES[name]) if MODES[name].shared else None
    streak = modes[DAILY.name]["days"]["streak"]
    return {
        "modes": modes,
        "streak": streak,
        "rating": rating_record(player),
        # A serializer calls this only if it shows a handicap, which the public record does not.
        "handicap": partial(handicaps.record_of, player.pk),
    }


def _by_days(player: Player, mode: Mode) -> dict[str, Any]:
    """A day whose only score was voided keeps a streak going, and counts for nothing else."""
    finished = player.games.filter(mode=mode.name, finished_at__isnull=False, date__isnull=False)
    days = finished.values_list("date").annotate(
        best=Min("score", filter=COUNTED), clears=Count("pk", filter=COUNTED & Q(cleared=True))
    )
    bests = [best for _, best, _ in days if best is not None]
    return {
        "played": len(bests),
        "cleared": sum(clears > 0 for _, _, clears in days),
        "total": sum(bests),
        "streak": streak_of(mode, (day for day, _, _ in days)),
    }
