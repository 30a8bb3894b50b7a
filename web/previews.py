"""What a chat shows for a link. It says only what a stranger could read from the API, and no card.

Each function returns None where there is nothing to say, and the link then gets the site's preview.
"""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from rest_framework.exceptions import NotFound

from api import throttling
from golf import games, rounds
from golf.models import Attempt, Game
from golf.modes import MODES, Scoring
from languages.wording import number
from leaderboards.clubs.invitations import invited_to
from leaderboards.models import Club

SITE_DESCRIPTION = gettext_lazy(
    "Golf Solitaire with one new hole a day, the same for everyone and always winnable."
)


@dataclass(frozen=True)
class Preview:
    title: str
    description: str


def of_challenge(request: HttpRequest, id: str) -> Preview | None:
    game = _public_game(id)
    if game is None or game.player is None:
        return None
    return Preview(
        _("Can you beat {name}'s {score}?").format(name=game.player.username, score=_score(game)),
        _("Play the same deal of Golf Solitaire. There is nothing to install or fill in."),
    )


def of_game(request: HttpRequest, id: str) -> Preview | None:
    game = _public_game(id)
    if game is None or game.player is None:
        return None
    return Preview(
        _("{name} scored {score}").format(name=game.player.username, score=_score(game)),
        _("Watch this hole of Golf Solitaire move by move, or try the deal yourself."),
    )


def of_round(request: HttpRequest, id: str) -> Preview | None:
    try:
        round_ = rounds.readable_round(None, UUID(id))
    except NotFound:
        return None
    return Preview(
        _("{name} went round in {score}").format(name=round_.player.username, score=_score(round_)),
        _("See the scorecard for {n} holes of Golf Solitaire.").format(n=len(round_.holes)),
    )


def of_club_invitation(request: HttpRequest, code: str) -> Preview | None:
    try:
        # A preview tells whether a code is real, so it counts as a try at one.
        throttling.hit("invite_address", throttling.address_of(request))
        club = invited_to(Club.objects.all(), code)
    except (NotFound, throttling.RateLimited):
        return None
    return Preview(
        _("You are invited to join {club}").format(club=club.name),
        _("Play the same hole of Golf Solitaire each day, with a table of your own for the club."),
    )


def of_match_invitation(request: HttpRequest, code: str) -> Preview:
    return Preview(
        _("You are invited to a match"),
        _("Live Golf Solitaire: everyone has the same deal, and the stock turns for all at once."),
    )


def of_mode(request: HttpRequest, mode: str) -> Preview | None:
    if mode not in MODES or not MODES[mode].sealed:
        return None
    return Preview(
        _("Today's Medal"), _("Golf Solitaire with one attempt, a sealed stock and no hints.")
    )


def _public_game(id: str) -> Game | None:
    try:
        return games.readable_game(None, UUID(id))
    except NotFound:
        return None


def _score(attempt: Attempt) -> str:
    n, scoring = attempt.score or 0, attempt.mode_info.scoring
    if isinstance(attempt, Game) and attempt.for_points:
        n, scoring = attempt.position.points, attempt.scoring
    if scoring is Scoring.POINTS:
        return ngettext("{n} point", "{n} points", abs(n)).format(n=number(n))
    return ngettext("{n} stroke", "{n} strokes", abs(n)).format(n=number(n))
