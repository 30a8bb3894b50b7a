"""Bots. Each chooses from a `View`, which has the table and not the order of the stock."""

from collections.abc import Mapping

from golf import engine
from golf.coaching.solving import offload
from golf.engine import players


def follow_hints(view: engine.View) -> str:
    """A run at a time, so that people's own hints get their turns at the solver in between."""
    if len(view.legal_moves) == 1:
        return view.legal_moves
    return offload(players.follow_hints, view)


BOTS: Mapping[str, players.Player] = {
    "novice": players.first,
    "regular": players.longest,
    "pro": follow_hints,
}
#: These use the solver, so their lines are worked out in the background, outside any transaction.
SLOW_BOTS = {"pro"}


def line_of(bot: str, deal: engine.Deal, rules: engine.RuleSet) -> str:
    return players.line_of(deal, rules, BOTS[bot])
