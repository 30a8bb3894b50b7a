"""What a club is told of its matches.

The invite code is left out, since a chat may have readers who are not in the club.
"""

from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from leaderboards.models import Club
from matches.models import Match
from matches.reading import Scorecard, cards_of
from notifications.events import Event
from notifications.wording import counted, day_name, placings


def scheduled(match: Match, club: Club) -> Event:
    line = f"{club} has a tee time on {_when(match)}: a match of {counted(match.holes, 'hole')}."
    return _event("match.scheduled", match, [line])


def moved(match: Match, club: Club) -> Event:
    if match.started_at == match.moved_at:
        return _event("match.moved", match, [f"A tee time in {club} has been started early."])
    return _event("match.moved", match, [f"A tee time in {club} has moved to {_when(match)}."])


def cancelled(match: Match, club: Club) -> Event:
    line = f"The tee time in {club} on {_when(match)} is cancelled."
    return _event("match.cancelled", match, [line])


def finished(match: Match, club: Club) -> Event:
    cards = sorted(cards_of(match), key=lambda card: card.place or 0)
    totals = {card.id: sum(card.scores(match)) for card in cards}
    results = [
        {
            "place": card.place,
            "player": card.player_id and {"id": card.player_id, "username": card.username},
            "bot": card.bot or None,
            "total": totals[card.id],
            "left": card.left,
        }
        for card in cards
    ]
    places = [
        (
            card.place or 0,
            _name_on(card),
            "conceded" if card.left else counted(totals[card.id], "stroke"),
        )
        for card in cards
    ]
    heading = f"A match of {counted(match.holes, 'hole')} in {club} has finished:"
    lines = [heading, *placings(places, len(cards))]
    return _event("match.finished", match, lines, results=results)


def _event(kind: str, match: Match, lines: list[str], **more: Any) -> Event:
    described = {
        "id": match.pk,
        "name": match.name or None,
        "holes": match.holes,
        "rules": match.rules,
        "seconds": match.seconds,
        "starts_at": match.starts_at,
    }
    title = [f"“{match.name}”"] if match.name else []
    return Event(kind, f"/#/matches/{match.pk}", {"match": described, **more}, title + lines)


def _when(match: Match) -> str:
    local = timezone.localtime(match.starts_at, ZoneInfo(settings.GOLF_TIME_ZONE))
    return f"{day_name(local)} at {local:%H:%M %Z}"


def _name_on(card: Scorecard) -> str:
    return f"the {card.bot} bot" if card.bot else card.username or "a former player"
