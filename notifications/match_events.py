"""What a club is told of its matches.

The invite code is left out, since a chat may have readers who are not in the club.
"""

from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from leaderboards.models import Club
from matches.models import Match
from matches.reading import Scorecard, cards_of
from notifications.events import Event
from notifications.wording import day_name, placings, strokes

BOT_NAMES = {
    "novice": gettext_lazy("the novice bot"),
    "regular": gettext_lazy("the regular bot"),
    "pro": gettext_lazy("the pro bot"),
}


def scheduled(match: Match, club: Club) -> Event:
    line = ngettext(
        "{club} has a tee time on {time}: a match of {n} hole.",
        "{club} has a tee time on {time}: a match of {n} holes.",
        match.holes,
    ).format(club=club, time=_when(match), n=match.holes)
    return _event("match.scheduled", match, [line])


def moved(match: Match, club: Club) -> Event:
    if match.started_at == match.moved_at:
        line = _("A tee time in {club} has been started early.")
    else:
        line = _("A tee time in {club} has moved to {time}.")
    return _event("match.moved", match, [line.format(club=club, time=_when(match))])


def cancelled(match: Match, club: Club) -> Event:
    line = _("The tee time in {club} on {time} is cancelled.").format(club=club, time=_when(match))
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
            _("conceded") if card.left else strokes(totals[card.id]),
        )
        for card in cards
    ]
    heading = ngettext(
        "A match of {n} hole in {club} has finished:",
        "A match of {n} holes in {club} has finished:",
        match.holes,
    ).format(n=match.holes, club=club)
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
    return _("{day} at {time}").format(day=day_name(local), time=f"{local:%H:%M %Z}")


def _name_on(card: Scorecard) -> str:
    return str(BOT_NAMES[card.bot]) if card.bot else card.username or _("a former player")
