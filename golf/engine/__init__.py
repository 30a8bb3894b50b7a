"""Golf Solitaire in plain Python: rules, deals, replay, an exact solver, hints and reviews.

Every value is immutable and picklable.
"""

from golf.engine.board_text import read_board, write_board
from golf.engine.deal import Deal
from golf.engine.difficulty import Difficulty, difficulty
from golf.engine.errors import IllegalMove, InvalidDeal, UnreadableMove
from golf.engine.hints import Hint, hint
from golf.engine.line import TURN, parse_line
from golf.engine.position import Position, replay
from golf.engine.review import Review, review
from golf.engine.rules import AROUND_THE_CORNER, PAR, QUEEN_ON_KING, RULE_SETS, STANDARD, RuleSet
from golf.engine.solver import Solution, solve, winnable_deal
from golf.engine.view import View

__all__ = [
    "AROUND_THE_CORNER",
    "PAR",
    "QUEEN_ON_KING",
    "RULE_SETS",
    "STANDARD",
    "TURN",
    "Deal",
    "Difficulty",
    "Hint",
    "IllegalMove",
    "InvalidDeal",
    "Position",
    "Review",
    "RuleSet",
    "Solution",
    "UnreadableMove",
    "View",
    "difficulty",
    "hint",
    "parse_line",
    "read_board",
    "replay",
    "review",
    "solve",
    "winnable_deal",
    "write_board",
]
