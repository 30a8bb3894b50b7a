"""The coach judges choices by the cards in sight, which is fair only if the stock was unknown."""

from datetime import timedelta

from golf.engine import TURN
from golf.models import Game

#: How long a player is taken to remember a stock. It also bounds the games that are searched.
MEMORY = timedelta(days=7)


def note_looking_ahead(game: Game) -> None:
    """A sealed stock cannot be known, so nobody can claim it to escape the coach."""
    if not (game.looked_ahead or game.mode_info.sealed):
        Game.objects.filter(pk=game.pk).update(looked_ahead=True)
        game.looked_ahead = True


def knew_stock(game: Game) -> bool:
    """Whether its player looked ahead, or had turned this stock in an earlier game."""
    if game.looked_ahead or game.mode_info.sealed:
        return game.looked_ahead
    return Game.objects.filter(
        player=game.player_id,
        started_at__gte=game.started_at - MEMORY,
        started_at__lt=game.started_at,
        deal=game.deal,
        moves__contains=TURN,
    ).exists()
