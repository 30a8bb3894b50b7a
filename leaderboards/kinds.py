"""The kinds of board. Each says what a player's best attempt of each day earns on it.

Submitting, moderation and the audit all work from these rules, and know no others.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from golf.calendar import read_date
from golf.modes import MATCH, Mode, Scoring
from leaderboards.spans import ALL, Span, board_name, month_of, week_of

POINTS_FOR_A_CLEAR = 15
BEST_DAYS = {"week": 5, "month": 20}
RATINGS = board_name(MATCH, ALL)
"""The one board that games do not earn. `matches.ratings` writes its entries."""


class Result(NamedTuple):
    """What an entry says. Of two attempts' results, the lesser is the one to keep."""

    sort_key: int
    achieved_at: datetime
    game_id: UUID | None = None
    round_id: UUID | None = None
    days: int | None = None
    month_points: int | None = None


DayBests = Mapping[date, Result]


def sort_key(scoring: Scoring, score: int) -> int:
    """Lower always wins. It is its own inverse, so it also turns a key back into a score."""
    return score if scoring is Scoring.STROKES else -score


def is_season(mode: Mode, label: str) -> bool:
    """A shared mode's week, month or all time, where days add up. Other boards keep one attempt."""
    return mode.shared and read_date(label) is None


def scoring_of(mode: Mode, label: str) -> Scoring:
    return Scoring.POINTS if is_season(mode, label) else mode.scoring


def earned_in(mode: Mode, bests: DayBests, withdrawn: Collection[str]) -> dict[str, Result]:
    """Every entry that a player's whole record in a mode earns, by board."""
    earned: dict[str, Result] = {}
    for day, best in bests.items():
        for board in attempt_boards(mode, day):
            earned[board] = min(best, earned.get(board, best))
    if mode.shared:
        seasons: dict[Span, dict[date, Result]] = defaultdict(dict)
        for day, best in bests.items():
            if board_name(mode, str(day)) not in withdrawn:
                seasons[week_of(day)][day] = seasons[month_of(day)][day] = best
        totals = {board_name(mode, span.label): total(span, seasons[span]) for span in seasons}
        totals[board_name(mode, ALL)] = all_time_total(totals.values())
        earned |= {board: result for board, result in totals.items() if result}
    return earned


# Boards of the best attempt


def attempt_boards(mode: Mode, day: date) -> list[str]:
    """The boards that one attempt can lead by itself. The first gives its standing."""
    labels = [] if mode.shared else [ALL, month_of(day).label, week_of(day).label]
    return [board_name(mode, label) for label in (*labels, str(day))]


# Seasons


def points_for(strokes: int) -> int:
    return max(1, POINTS_FOR_A_CLEAR - strokes)


def counted_days(span: Span, bests: DayBests) -> list[date]:
    """The days that make up a week's or a month's total. Of equal days the earlier counts."""
    by_points = sorted(bests, key=lambda day: (-points_for(bests[day].sort_key), day))
    return by_points[: BEST_DAYS[span.unit]]


def season_points(span: Span, bests: DayBests) -> int:
    return sum(points_for(bests[day].sort_key) for day in counted_days(span, bests))


def total(span: Span, bests: DayBests) -> Result | None:
    """A week's or a month's entry, from the days played in it."""
    if not bests:
        return None
    every_day = sum(points_for(best.sort_key) for best in bests.values())
    return Result(
        sort_key=-season_points(span, bests),
        achieved_at=max(best.achieved_at for best in bests.values()),
        days=len(bests),
        month_points=every_day if span.unit == "month" else None,
    )


def all_time_total(entries: Iterable[Result | None]) -> Result | None:
    """It adds up the months among these entries, so that no score has to read every day played."""
    months = [entry for entry in entries if entry and entry.month_points]
    if not months:
        return None
    return Result(
        sort_key=-sum(month.month_points or 0 for month in months),
        achieved_at=max(month.achieved_at for month in months),
        days=sum(month.days or 0 for month in months),
    )
