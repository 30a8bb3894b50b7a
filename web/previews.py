"""What a chat shows for a link. It says only what a stranger could read from the API, and no card.

Each function returns None where there is nothing to say, and the link then gets the site's preview.
"""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest
from rest_framework.exceptions import NotFound

from api import throttling
from golf import games, rounds
from golf.models import Attempt, Game
from golf.modes import MODES
from leaderboards.clubs.invitations import invited_to
from leaderboards.models import Club

SITE_DESCRIPTION = (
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
        f"Can you beat {game.player.username}'s {_score(game)}?",
        "Play the same deal of Golf Solitaire. There is nothing to install or fill in.",
    )


def of_game(request: HttpRequest, id: str) -> Preview | None:
    game = _public_game(id)
    if game is None or game.player is None:
        return None
    return Preview(
        f"{game.player.username} scored {_score(game)}",
        "Watch this hole of Golf Solitaire move by move, or try the deal yourself.",
    )


def of_round(request: HttpRequest, id: str) -> Preview | None:
    try:
        round_ = rounds.readable_round(None, UUID(id))
    except NotFound:
        return None
    return Preview(
        f"{round_.player.username} went round in {_score(round_)}",
        f"See the scorecard for {len(round_.holes)} holes of Golf Solitaire.",
    )


def of_club_invitation(request: HttpRequest, code: str) -> Preview | None:
    try:
        # A preview tells whether a code is real, so it counts as a try at one.
        throttling.hit("invite_address", throttling.address_of(request))
        club = invited_to(Club.objects.all(), code)
    except (NotFound, throttling.RateLimited):
        return None
    return Preview(
        f"You are invited to join {club.name}",
        "Play the same hole of Golf Solitaire each day, with a table of your own for the club.",
    )


def of_match_invitation(request: HttpRequest, code: str) -> Preview:
    return Preview(
        "You are invited to a match",
        "Live Golf Solitaire: everyone has the same deal, and the stock turns for all at once.",
    )


def of_mode(request: HttpRequest, mode: str) -> Preview | None:
    if mode not in MODES or not MODES[mode].sealed:
        return None
    return Preview("Today's Medal", "Golf Solitaire with one attempt, a sealed stock and no hints.")


def _public_game(id: str) -> Game | None:
    try:
        return games.readable_game(None, UUID(id))
    except NotFound:
        return None


def _score(attempt: Attempt) -> str:
    score, unit = attempt.score, attempt.mode_info.scoring.value
    if isinstance(attempt, Game) and attempt.for_points:
        score, unit = attempt.position.points, attempt.scoring.value
    return f"{score:,} {unit.removesuffix('s') if score in (1, -1) else unit}"
