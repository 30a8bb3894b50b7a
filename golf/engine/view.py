"""What a player can know of a position."""

from dataclasses import dataclass

from golf.engine.deal import Columns
from golf.engine.line import COLUMN_MOVES, TURN
from golf.engine.rules import RuleSet
from golf.engine.runs import longest_visible_run


@dataclass(frozen=True, slots=True)
class View:
    """The table and the ranks left in the stock, which anyone can count, but not their order."""

    rules: RuleSet
    columns: Columns
    waste: str
    #: The ranks still in the stock, from Ace to King.
    unseen: str

    @property
    def key(self) -> str:
        """Equal for equal views, in any process: fit for a cache key or a seed."""
        columns = "-".join(map("".join, self.columns))
        return f"{self.rules.name}:{columns}:{self.waste}:{self.unseen}"

    @property
    def heights(self) -> tuple[int, ...]:
        return tuple(map(len, self.columns))

    @property
    def legal_moves(self) -> str:
        return legal_moves(self.rules, self.columns, self.waste, len(self.unseen))

    def is_within(self, columns: Columns) -> bool:
        """Whether this table is what is left of those columns after some plays, or none."""
        return all(then[: len(now)] == now for then, now in zip(columns, self.columns, strict=True))

    def after(self, move: str) -> "View":
        """The view after a legal column move. What a turn brings cannot be known."""
        index = COLUMN_MOVES.index(move)
        columns = list(self.columns)
        waste, columns[index] = columns[index][-1], columns[index][:-1]
        return View(self.rules, tuple(columns), waste, self.unseen)

    def run_from(self, move: str) -> str:
        """The moves of the longest visible run that a legal move starts. A turn starts none."""
        if move == TURN:
            return ""
        after = self.after(move)
        return move + longest_visible_run(self.rules, after.columns, after.waste)


def legal_moves(rules: RuleSet, columns: Columns, waste: str, stock_left: int) -> str:
    if not any(columns):
        return ""
    accepted = rules.accepts[waste[0]]
    plays = [
        move
        for move, column in zip(COLUMN_MOVES, columns, strict=True)
        if column and column[-1][0] in accepted
    ]
    return "".join(plays) + (TURN if stock_left else "")
