"""Positions, their scores, and the one replay that judges every line."""

from dataclasses import dataclass

from golf.engine.cards import RANKS, rank_name
from golf.engine.deal import COLUMN_CARDS, Columns, Deal
from golf.engine.errors import IllegalMove
from golf.engine.line import COLUMN_MOVES, TURN, unreadable
from golf.engine.rules import RuleSet
from golf.engine.runs import visible_run_length
from golf.engine.view import View, legal_moves
from golf.engine.words import gettext_noop, say

POINTS_PER_CARD = 10
POINTS_PER_RUN_SQUARED = 5

_COLUMN_INDEX = {move: index for index, move in enumerate(COLUMN_MOVES)}


@dataclass(frozen=True, slots=True)
class Position:
    """A hole after some moves. Scores are those it would have if it ended here."""

    rules: RuleSet
    columns: Columns
    waste: str
    #: The cards not yet turned, next first. The player cannot see these: see `view`.
    stock: tuple[str, ...]
    moves_made: int = 0
    run: int = 0
    longest_run: int = 0

    @property
    def stock_left(self) -> int:
        return len(self.stock)

    @property
    def cards_left(self) -> int:
        return sum(map(len, self.columns))

    @property
    def cleared(self) -> bool:
        return not any(self.columns)

    @property
    def legal_moves(self) -> str:
        return legal_moves(self.rules, self.columns, self.waste, len(self.stock))

    @property
    def is_over(self) -> bool:
        return not self.legal_moves

    @property
    def visible_run(self) -> int:
        """The most cards that can be played from here without turning the stock."""
        return visible_run_length(self.rules, self.columns, self.waste)

    @property
    def strokes(self) -> int:
        return self.cards_left or -self.stock_left

    @property
    def points(self) -> int:
        return points_for(COLUMN_CARDS - self.cards_left, self.longest_run)

    @property
    def view(self) -> View:
        unseen = "".join(sorted((card[0] for card in self.stock), key=RANKS.index))
        return View(self.rules, self.columns, self.waste, unseen)

    def play(self, moves: str) -> "Position":
        """The position after a move, or after several."""
        accepts, stock, waste = self.rules.accepts, self.stock, self.waste
        columns = list(map(list, self.columns))
        turned, run, longest_run = 0, self.run, self.longest_run
        for index, move in enumerate(moves, self.moves_made):
            if move == TURN:
                if turned == len(stock) or not any(columns):
                    raise _illegal(self.rules, columns, waste, move, index)
                waste = stock[turned]
                turned += 1
                run = 0
            elif move in _COLUMN_INDEX:
                column = columns[_COLUMN_INDEX[move]]
                if not column or column[-1][0] not in accepts[waste[0]]:
                    raise _illegal(self.rules, columns, waste, move, index)
                waste = column.pop()
                run += 1
                if run > longest_run:
                    longest_run = run
            else:
                raise unreadable(move, index)
        return Position(
            self.rules,
            tuple(map(tuple, columns)),
            waste,
            stock[turned:],
            self.moves_made + len(moves),
            run,
            longest_run,
        )


def points_for(cards_removed: int, longest_run: int) -> int:
    return POINTS_PER_CARD * cards_removed + POINTS_PER_RUN_SQUARED * longest_run**2


def replay(deal: Deal, rules: RuleSet, line: str = "") -> Position:
    """The position after a canonical line (see `parse_line`), or IllegalMove."""
    return Position(rules, deal.columns, deal.waste, deal.stock).play(line)


def _illegal(
    rules: RuleSet, columns: list[list[str]], waste: str, move: str, index: int
) -> IllegalMove:
    if not any(columns):
        reason = say("the hole is already cleared")
    elif move == TURN:
        reason = say("the stock is empty")
    elif not (column := columns[_COLUMN_INDEX[move]]):
        reason = say("that column is empty")
    else:
        reason = _mismatch(rules, column[-1], waste)
    if move == TURN:
        message = say("Move {n} (turn the stock) is illegal: {reason}.", n=index + 1, reason=reason)
    else:
        message = say(
            "Move {n} (column {column}) is illegal: {reason}.",
            n=index + 1,
            column=move,
            reason=reason,
        )
    return IllegalMove(message, index)


def _mismatch(rules: RuleSet, card: str, waste: str) -> str:
    accepted = dict(zip(("rank", "other"), map(rank_name, rules.accepts[waste[0]]), strict=False))
    return say(_MISMATCHES[len(accepted)], card=card, waste=waste, rules=rules.name, **accepted)


# By how many ranks the waste accepts.
_MISMATCHES = (
    gettext_noop("{card} does not play on {waste}, which accepts nothing under the {rules} rules"),
    gettext_noop("{card} does not play on {waste}, which accepts a {rank} under the {rules} rules"),
    gettext_noop(
        "{card} does not play on {waste}, "
        "which accepts a {rank} or a {other} under the {rules} rules"
    ),
)
