from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "matches"

    def ready(self) -> None:
        """Plug matches into the layers below, which cannot import them."""
        from golf import games
        from golf.modes import MATCH

        # `departures` and `moderation` listen for signals.
        from matches import bots, departures, moderation, playing  # noqa: F401

        games.live_play[MATCH.name] = games.LivePlay(playing.save_moves, bots.find_game)
