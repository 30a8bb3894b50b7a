"""A player's matches, for their export."""

from collections.abc import Iterator

from accounts.models import Player
from matches.reading import games_of, read_many
from matches.snapshots import Shown, show_games, snapshots

BATCH = 50


def matches_of(player: Player) -> Iterator[Shown]:
    """Each match as the player sees it, oldest first, with all of their games in it."""
    last = 0
    while seats := list(player.seats.filter(pk__gt=last).order_by("pk")[:BATCH]):
        last = seats[-1].pk
        states = list(read_many([seat.match_id for seat in seats]).values())
        shown = {
            each[player.pk]["id"]: each[player.pk]
            for each in snapshots([(state, [player.pk]) for state in states])
            if each
        }
        game_ids = [game_id for seat in seats for game_id in seat.game_ids]
        ended = {game["id"]: game for game in show_games(games_of(player, game_ids))}
        for seat in seats:
            if match := shown.get(seat.match_id):
                games = [ended[game_id] for game_id in seat.game_ids if game_id in ended]
                if match["game"] and match["game"]["id"] not in ended:
                    games.append(match["game"])
                yield match | {"games": games}
