"""What a club is told, as data for programs and as lines for its chat.

Only names and scores go into an event. No card or line of play does, sealed or not.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from daily.honours import club_honours
from daily.models import Hole
from daily.seasons import Season
from leaderboards.boards import ClubBoard
from leaderboards.models import Club
from notifications.wording import day_name, month_name, placings, points, strokes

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
    line = _("This is a test. The golf news of {club} will be posted here.").format(club=club.name)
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
    return Event(
        "hole.opened",
        "/#/",
        data,
        [_("{hole} is open. Good luck, {club}!").format(hole=_name_of(first), club=club)],
    )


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
                (ranks[row.sort_key], row.username, strokes(board.score(row.sort_key)))
                for row in rows
            ]
            lines += [
                _("Medal:") if hole.mode_info.sealed else _("Daily:"),
                *placings(places, board.players),
            ]
    heading = _("{hole} is final. The results in {club}:").format(hole=_name_of(first), club=club)
    return Event(
        "day.final",
        _board_path(first.mode, str(first.date), club),
        {"date": first.date, "number": first.number, "boards": boards},
        [heading, *lines] if lines else [],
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
    places = [(1, player.username, points(honour.score)) for player in winners]
    lines = [
        _champions_heading(season, club, len(winners)),
        *placings(places, len(honour.winners)),
    ]
    return Event("season.final", _board_path(mode, span.label, club), data, lines)


def _champions_heading(season: Season, club: Club, n: int) -> str:
    span = season.span
    if span.unit == "week":
        heading = ngettext(
            "The {mode} champion of {club} for the week to {day}:",
            "The {mode} champions of {club} for the week to {day}:",
            n,
        )
    else:
        heading = ngettext(
            "The {mode} champion of {club} for {month}:",
            "The {mode} champions of {club} for {month}:",
            n,
        )
    mode = _("Medal") if season.mode.sealed else _("Daily")
    return heading.format(
        mode=mode, club=club, day=day_name(span.last), month=month_name(span.last)
    )


def _board_path(mode: str, period: str, club: Club) -> str:
    return f"/#/boards/{mode}?period={period}&club={club.pk}"


def _name_of(hole: Hole) -> str:
    return _("Hole {number} ({day})").format(number=hole.number, day=day_name(hole.date))
