"""A player's record in each mode."""

from datetime import date
from functools import partial
from itertools import chain
from typing import Any

from django.db.models import Count, Max, Min, Q, Sum

from accounts.models import Player
from daily import schedule
from daily.streaks import Streak, streak_of, voided_days
from golf.coaching import handicaps
from golf.modes import MODES, SHARED_MODES, Scoring
from matches.ratings.board import rating_record
from profiles.record.badges import badges_for


def statistics_of(player: Player) -> dict[str, Any]:
    """Round modes count rounds, and a round is cleared when all its holes are."""
    modes: dict[str, dict[str, Any]] = {
        name: {"played": 0, "cleared": 0, "best": None, "mean": None, "total": 0} for name in MODES
    }
    for attempts in (player.games.filter(round=None), player.rounds.all()):
        totals = (
            attempts.counted()
            .filter(mode__in=MODES)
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
    played, voided = _days_played(player), voided_days()
    for name, record in modes.items():
        record["days"] = None
        if name in SHARED_MODES:
            record["days"] = _by_days(player, name, streak_of(played[name], voided[name]))
    days, this_month = set(chain(*played.values())), schedule.today().replace(day=1)
    return {
        "modes": modes,
        # A day is passed over if either of its holes was voided.
        "streak": streak_of(days, set(chain(*voided.values()))),
        "badges": badges_for(days),
        "days_this_month": sum(day >= this_month for day in days),
        "rating": rating_record(player),
        # A serializer calls this only if it shows a handicap, which the public record does not.
        "handicap": partial(handicaps.record_of, player.pk),
    }


def _by_days(player: Player, mode: str, streak: Streak) -> dict[str, Any]:
    counted = player.games.counted().filter(mode=mode, date__isnull=False)
    days = counted.values_list("date").annotate(
        best=Min("score"), clears=Count("pk", filter=Q(cleared=True))
    )
    return {
        "played": len(days),
        "cleared": sum(clears > 0 for _, _, clears in days),
        "total": sum(best for _, best, _ in days),
        "streak": streak,
    }


def _days_played(player: Player) -> dict[str, list[date]]:
    """A day whose hole or only score was voided keeps a streak going, and counts for no more."""
    finished = player.games.filter(mode__in=SHARED_MODES, finished_at__isnull=False)
    played: dict[str, list[date]] = {name: [] for name in SHARED_MODES}
    for mode, day in finished.values_list("mode", "date").distinct():
        if day:
            played[mode].append(day)
    return played
