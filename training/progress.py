"""What each theme costs a player in their games, and how they do at it on the range."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from statistics import fmean, variance

from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts.models import Player
from golf.coaching.handicaps import HOLES
from golf.engine.themes import Theme
from golf.holes import day_at
from golf.models import Game

HOLES_FOR_A_TREND = 8
#: A change of fewer standard errors, or of fewer strokes a hole, is put down to chance.
ERRORS_OF_A_TREND, STROKES_OF_A_TREND = 1.5, 0.1


class Trend(StrEnum):
    IMPROVING = "improving"
    STEADY = "steady"
    WORSENING = "worsening"


@dataclass(frozen=True)
class ThemeProgress:
    theme: Theme
    given_away: float
    trend: Trend | None
    answered: int
    correct: int


@dataclass(frozen=True)
class Progress:
    today: int
    correct_today: int
    holes: int
    themes: list[ThemeProgress]

    @property
    def weakest(self) -> Theme | None:
        costliest = max(self.themes, key=lambda each: each.given_away)
        return costliest.theme if costliest.given_away else None


def progress_of(player: Player) -> Progress:
    judged = Game.objects.counted().filter(player=player, analysis__mistake_rows__isnull=False)
    newest = judged.order_by("-started_at").values_list("analysis__mistake_rows", flat=True)
    holes = [mistakes or [] for mistakes in newest[: 2 * HOLES]]
    today = Q(answered_on=day_at(timezone.now()))
    totals = player.drills.values("puzzle__theme").annotate(
        answers=Sum("answered"),
        right=Sum("correct"),
        today=Count("pk", filter=today),
        right_today=Count("pk", filter=today & Q(correct_in_a_row__gt=0)),
    )
    practice = {row["puzzle__theme"]: (row["answers"], row["right"]) for row in totals}
    themes = []
    for theme in Theme:
        costs = [sum(cost for _, cost, of, _ in mistakes if of == theme) for mistakes in holes]
        given_away = round(fmean(costs[:HOLES]), 2) if costs else 0.0
        themes.append(ThemeProgress(theme, given_away, _trend(costs), *practice.get(theme, (0, 0))))
    return Progress(
        today=sum(row["today"] for row in totals),
        correct_today=sum(row["right_today"] for row in totals),
        holes=min(len(holes), HOLES),
        themes=themes,
    )


def _trend(costs: Sequence[float]) -> Trend | None:
    """The newer half of some holes against the older. They are given newest first."""
    if len(costs) < HOLES_FOR_A_TREND:
        return None
    newer, older = costs[: len(costs) // 2], costs[len(costs) // 2 :]
    change = fmean(newer) - fmean(older)
    error = sqrt(variance(newer) / len(newer) + variance(older) / len(older))
    if abs(change) < max(ERRORS_OF_A_TREND * error, STROKES_OF_A_TREND):
        return Trend.STEADY
    return Trend.IMPROVING if change < 0 else Trend.WORSENING
