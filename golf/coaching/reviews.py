"""The review of a finished game."""

from dataclasses import asdict

from django.db import transaction
from rest_framework.exceptions import NotFound

from accounts import players
from api.errors import PlayerGone
from golf import engine, games, sealing
from golf.coaching.solving import offload
from golf.errors import Sealed
from golf.models import Game, Review


def review_of(game: Game) -> Review:
    if not sealing.is_public(game):
        raise Sealed("A game is reviewed once it is finished and, on a shared hole, final.")
    if stored := Review.objects.filter(game=game).first():
        return stored
    verdict = offload(engine.review, game.deal, game.rule_set, game.moves)
    try:
        with transaction.atomic():
            players.lock(game.player)  # They may be deleting their account.
            return Review.objects.get_or_create(game=game, defaults=asdict(verdict))[0]
    except PlayerGone:
        raise NotFound(games.NO_SUCH_GAME) from None
