"""The board of ratings. Its rows are entries, read and ranked as any other board's are.

An entry's `days` holds the rated matches played, and its time is the end of the last of them.
"""

from typing import Any

from accounts.models import Player
from golf.modes import MATCH
from leaderboards.boards import Board, Page
from leaderboards.counts import BAND
from leaderboards.kinds import RATINGS
from leaderboards.models import Entry
from leaderboards.periods import Period
from leaderboards.showing import show_page
from leaderboards.spans import ALL
from leaderboards.sql import Row
from matches.ratings.skill import PROVISIONAL_MATCHES, Skill

HISTORY_POINTS = 200


def key_of(rating: int) -> int:
    """The extra one makes a band of sort keys hold the ratings from 1600 to 1649, say."""
    return -rating - 1


def rating_at(sort_key: int) -> int:
    return -sort_key - 1


def rating_of(player: Player) -> int:
    entry = _entry_of(player)
    return rating_at(entry.sort_key) if entry else round(Skill().mu)


def rating_record(player: Player) -> dict[str, Any] | None:
    """None for someone who has not played a rated match."""
    entry = _entry_of(player)
    if entry is None:
        return None
    counted = player.rating_changes.filter(match__voided=False).order_by("-pk")
    latest = counted.values_list("match__finished_at", "mu")[:HISTORY_POINTS]
    return {
        "value": rating_at(entry.sort_key),
        "rank": Board(MATCH, ALL).ranks([entry.sort_key])[entry.sort_key],
        "history": [{"at": at, "rating": round(mu)} for at, mu in latest][::-1],
        **_experience(entry),
    }


def show_ratings(board: Board, period: Period, page: Page, next_url: str | None) -> dict[str, Any]:
    def details(row: Row) -> dict[str, Any]:
        return {"score": rating_at(row.sort_key), "days": None, **_experience(row)}

    bars = [
        {"score": rating_at(key + BAND - 1), "players": players}
        for key, players in board.bands(BAND).items()
    ]
    shown = show_page(board, period, page, next_url, details)
    return shown | {"scoring": "rating", "distribution": bars}


def _entry_of(player: Player) -> Entry | None:
    return Entry.objects.filter(player=player, board=RATINGS).first()


def _experience(entry: Entry | Row) -> dict[str, Any]:
    played = entry.days or 0
    return {"provisional": played < PROVISIONAL_MATCHES, "played": played}
