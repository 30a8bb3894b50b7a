"""Hints during a hole, and the review after it."""

from dataclasses import asdict

from django.core.cache import cache
from django.db import transaction
from rest_framework.exceptions import NotFound

from accounts import players
from accounts.errors import PlayerGone
from golf import engine, games
from golf.coaching.solving import offload
from golf.errors import Sealed
from golf.models import Game, Review

HINT_SECONDS = 24 * 60 * 60


def hint_for(game: Game, moves: str | None = None) -> engine.Hint:
    if game.spec.sealed:
        raise Sealed("There are no hints in the Medal.")
    view = games.judge(game, game.moves if moves is None else moves).view
    # A view always gets the same hint, and on the daily hole everyone meets the same views.
    key = f"hint:{view.key}"
    if cached := cache.get(key):
        return engine.Hint(**cached)
    hint = offload(engine.hint, view)
    cache.set(key, asdict(hint), HINT_SECONDS)
    return hint


def review_of(game: Game) -> Review:
    if not game.is_public:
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
