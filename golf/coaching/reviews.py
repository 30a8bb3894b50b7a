"""The review of a finished game."""

from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError

from accounts import players
from api.errors import PlayerGone
from golf import engine, games, sealing
from golf.coaching.solving import offload
from golf.errors import Sealed
from golf.models import Game, Review
from golf.modes import Scoring


def review_of(game: Game, after: int = 0) -> Review:
    """With `after`, the best lines begin with that many of the game's own moves."""
    if not (game.finished_at and sealing.may_see(game.player_id, sealing.Part.SOLUTION, game)):
        raise Sealed(
            _("A game is reviewed once it is finished and, if others have its deal, final.")
        )
    if after > len(game.moves):
        raise ValidationError(
            {"after": _("The game has only {n} moves.").format(n=len(game.moves))}
        )
    review = _stored_review(game)
    if after:
        start = game.deal, game.rule_set, game.moves[:after]
        review.best_moves = offload(engine.solve, *start).moves
        if review.best_points is not None:
            review.best_points_moves = offload(engine.solve_points, *start).moves
    return review


def _stored_review(game: Game) -> Review:
    stored = Review.objects.filter(game=game).first()
    found = {}
    if stored is None:
        found = asdict(offload(engine.review, game.deal, game.rule_set, game.moves))
    # The first release stored its reviews without points.
    if game.scoring is Scoring.POINTS and (stored is None or stored.best_points is None):
        best = offload(engine.solve_points, game.deal, game.rule_set)
        found |= {"best_points": best.best_points, "best_points_moves": best.moves}
    if stored and not found:
        return stored
    try:
        with transaction.atomic():
            if game.player:
                players.lock(game.player)  # They may be deleting their account.
            return Review.objects.update_or_create(game=game, defaults=found)[0]
    except PlayerGone:
        raise NotFound(games.NO_SUCH_GAME) from None
