"""Hints during a hole."""

from functools import partial

from django.core.cache import cache
from django.utils.translation import gettext as _

from golf import engine, games, sealing
from golf.coaching.solving import offload
from golf.errors import Sealed
from golf.models import Game
from golf.modes import Scoring

HINT_SECONDS = 24 * 60 * 60


def hint_for(game: Game, moves: str | None = None) -> engine.Hint:
    if game.mode_info.sealed:
        raise Sealed(_("There are no hints in a game whose stock the server keeps."))
    if not (game.hole or sealing.may_see(game.player_id, sealing.Part.SOLUTION, game)):
        raise Sealed(
            _("This deal has become a shared hole. It has no hints here until it is final.")
        )
    position = games.judge(game, game.moves if moves is None else moves)
    # A view always gets the same hint, and on the daily hole everyone meets the same views.
    key = f"advice:{engine.ANALYSIS_VERSION}:{position.view.key}"
    ask = partial(engine.hint, position.view)
    if game.scoring is Scoring.POINTS:
        key += f":{position.run}:{position.longest_run}"
        ask = partial(engine.points_hint, position.view, position.run, position.longest_run)
    if cached := cache.get(key):
        return engine.Hint(cached[0], engine.Reason(*cached[1:]))
    hint = offload(ask)
    cache.set(key, (hint.move, hint.why.code, hint.why.values), HINT_SECONDS)
    return hint
