"""Golf Solitaire: rules, deals, replay, exact solvers, hints, reviews and analysis.

Every value is immutable and picklable. NumPy and Numba are loaded only when they are needed.
"""

from golf.engine.analysis import ANALYSIS_VERSION, Analysis, Analyst, Decision, analyse
from golf.engine.board_text import read_board, write_board
from golf.engine.deal import Deal
from golf.engine.difficulty import Difficulty, difficulty
from golf.engine.errors import IllegalMove, InvalidDeal, UnreadableMove
from golf.engine.hints import Hint, hint, points_hint
from golf.engine.line import TURN, parse_line
from golf.engine.points import PointsSolution, solve_points
from golf.engine.position import Position, replay
from golf.engine.reasons import Reason
from golf.engine.review import Review, review
from golf.engine.rules import AROUND_THE_CORNER, PAR, QUEEN_ON_KING, RULE_SETS, STANDARD, RuleSet
from golf.engine.solver import Solution, solve, winnable_deal
from golf.engine.view import View

__all__ = [
    "ANALYSIS_VERSION",
    "AROUND_THE_CORNER",
    "PAR",
    "QUEEN_ON_KING",
    "RULE_SETS",
    "STANDARD",
    "TURN",
    "Analysis",
    "Analyst",
    "Deal",
    "Decision",
    "Difficulty",
    "Hint",
    "IllegalMove",
    "InvalidDeal",
    "PointsSolution",
    "Position",
    "Reason",
    "Review",
    "RuleSet",
    "Solution",
    "UnreadableMove",
    "View",
    "analyse",
    "difficulty",
    "hint",
    "parse_line",
    "points_hint",
    "read_board",
    "replay",
    "review",
    "solve",
    "solve_points",
    "winnable_deal",
    "write_board",
]
