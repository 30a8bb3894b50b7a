"""What a club is told, as data for programs and as lines for its chat.

Only names and scores go into an event. No card or line of play does, sealed or not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from daily.honours import club_honours
from daily.models import Hole
from daily.seasons import Season
from leaderboards.boards import ClubBoard
from leaderboards.models import Club
from notifications.wording import counted, day_name, placings

MOST_RESULTS = 50


@dataclass(frozen=True)
class Event:
    type: str
    path: str
    """The page that shows it, in the browser client."""
    data: dict[str, Any]
    lines: list[str]
    """Empty if it is not worth a message in a chat."""


def ping(club: Club) -> Event:
    line = f"This is a test. The golf news of {club.name} will be posted here."
    return Event("ping", f"/#/clubs/{club.pk}", {}, [line])


def hole_opened(holes: Sequence[Hole], club: Club) -> Event:
    """The holes of one day open together, and make one event."""
    first = holes[0]
    data = {
        "date": first.date,
        "number": first.number,
        "modes": [hole.mode for hole in holes],
        "closes_at": first.closes_at,
    }
    return Event("hole.opened", "/#/", data, [f"{_name_of(first)} is open. Good luck, {club}!"])


def day_final(holes: Sequence[Hole], club: Club) -> Event:
    first, boards, lines = holes[0], [], []
    for hole in holes:
        board = ClubBoard(hole.mode_info, hole.period, club)
        rows = board.page(MOST_RESULTS).rows
        ranks = board.ranks([row.sort_key for row in rows])
        results = [
            {
                "rank": ranks[row.sort_key],
                "player": {"id": row.player_id, "username": row.username},
                "score": board.score(row.sort_key),
            }
            for row in rows
        ]
        boards.append({"mode": hole.mode, "players": board.players, "results": results})
        if rows:
            places = [
                (ranks[row.sort_key], row.username, counted(board.score(row.sort_key), "stroke"))
                for row in rows
            ]
            lines += [f"{hole.mode.capitalize()}:", *placings(places, board.players)]
    return Event(
        "day.final",
        _board_path(first.mode, str(first.date), club),
        {"date": first.date, "number": first.number, "boards": boards},
        [f"{_name_of(first)} is final. The results in {club}:", *lines] if lines else [],
    )


def season_final(season: Season, club: Club) -> Event | None:
    """None if no member played in it."""
    if (honour := next(club_honours(club, [season]), None)) is None:
        return None
    mode, span, winners = season.mode.name, season.span, honour.winners[:MOST_RESULTS]
    data = {
        "mode": mode,
        "period": span.label,
        "score": honour.score,
        "winners": [{"id": player.pk, "username": player.username} for player in winners],
    }
    when = f"the week to {day_name(span.last)}" if span.unit == "week" else f"{span.last:%B %Y}"
    champions = "champion" if len(winners) == 1 else "champions"
    places = [(1, player.username, counted(honour.score, "point")) for player in winners]
    lines = [
        f"The {mode.capitalize()} {champions} of {club} for {when}:",
        *placings(places, len(honour.winners)),
    ]
    return Event("season.final", _board_path(mode, span.label, club), data, lines)


def _board_path(mode: str, period: str, club: Club) -> str:
    return f"/#/boards/{mode}?period={period}&club={club.pk}"


def _name_of(hole: Hole) -> str:
    return f"Hole {hole.number} ({day_name(hole.date)})"
