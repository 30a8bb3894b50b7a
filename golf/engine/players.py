"""Players that see the table and never the stock."""

from collections.abc import Callable, Mapping

from golf.engine.advice import best_run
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


def follow_hints(view: View) -> str:
    """The moves of every hint up to the next turn of the stock."""
    return TURN if view.legal_moves == TURN else then_turn(view, best_run(view).run)


def then_turn(view: View, run: str) -> str:
    """A run and the turn of the stock after it, unless the run ends the hole."""
    return run + TURN if view.unseen and len(run) < sum(view.heights) else run


def line_of(deal: Deal, rules: RuleSet, player: Player) -> str:
    position, line = replay(deal, rules), ""
    while not position.is_over:
        moves = player(position.view)
        position, line = position.play(moves), line + moves
    return line


def play_out(deal: Deal, rules: RuleSet, player: Player) -> Position:
    return replay(deal, rules, line_of(deal, rules, player))
