"""Scripted players: simple habits that see the table and never the stock."""

from collections.abc import Callable, Mapping

from golf.engine.deal import Deal
from golf.engine.line import TURN
from golf.engine.position import Position, replay
from golf.engine.rules import RuleSet
from golf.engine.runs import longest_visible_run
from golf.engine.view import View

#: Chooses the next move, or several, in a hole that is not over.
Player = Callable[[View], str]


def first(view: View) -> str:
    """The leftmost card that fits."""
    return view.legal_moves[0]


def longest(view: View) -> str:
    """The longest visible run, leftmost on a tie."""
    return longest_visible_run(view.rules, view.columns, view.waste) or TURN


def tallest(view: View) -> str:
    """The card that fits from the tallest column, leftmost on a tie."""
    plays = view.legal_moves.removesuffix(TURN)
    return max(plays, key=lambda move: len(view.columns[int(move) - 1]), default=TURN)


SCRIPTED_PLAYERS: Mapping[str, Player] = {"first": first, "longest": longest, "tallest": tallest}


def play_out(deal: Deal, rules: RuleSet, player: Player) -> Position:
    position = replay(deal, rules)
    while not position.is_over:
        position = position.play(player(position.view))
    return position
