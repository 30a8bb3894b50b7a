"""A player's matches, for their export."""

from collections.abc import Iterator

from django.db.models import Prefetch

from accounts.models import Player
from golf.models import Game
from golf.serializers import show_game
from matches.reading import read_many
from matches.snapshots import Shown, snapshots

BATCH = 50


def matches_of(player: Player) -> Iterator[Shown]:
    """Each match as the player sees it, oldest first, with all of their games in it."""
    games = Prefetch("games", Game.objects.select_related("player", "hole").order_by("number"))
    own, last = player.seats.prefetch_related(games).order_by("pk"), 0
    while seats := list(own.filter(pk__gt=last)[:BATCH]):
        last = seats[-1].pk
        matches = read_many([seat.match_id for seat in seats])
        shown = snapshots([(matches[seat.match_id], [player.pk]) for seat in seats])
        for seat, (_, snapshot) in zip(seats, shown, strict=True):
            sound = (game for game in seat.games.all() if game.replays and not game.damaged)
            if snapshot:
                yield snapshot[player.pk] | {"games": list(map(show_game, sound))}
