"""The coach judges choices by the cards in sight, which is fair only if the stock was unknown."""

from datetime import timedelta

from golf.engine import TURN
from golf.models import Game

#: How long a player is taken to remember a stock. It also bounds the games that are searched.
MEMORY = timedelta(days=7)


def knew_stock(game: Game) -> bool:
    """Whether its player had turned this stock in an earlier game."""
    if game.mode_info.sealed:
        return False
    return Game.objects.filter(
        player=game.player_id,
        started_at__gte=game.started_at - MEMORY,
        started_at__lt=game.started_at,
        deal=game.deal,
        moves__contains=TURN,
    ).exists()
