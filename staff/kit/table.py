"""A deal drawn as cards, with a line to step through. The engine plays it; the page only shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from golf import engine
from golf.engine.cards import SUIT_SYMBOLS, card_label, rank_label
from golf.modes import Mode, Scoring


@dataclass
class Card:
    code: str
    #: The number of the move that takes it to the waste.
    leaves: int | None = None

    @property
    def rank(self) -> str:
        return rank_label(self.code[0])

    @property
    def suit(self) -> str:
        return SUIT_SYMBOLS[self.code[1]]

    @property
    def red(self) -> bool:
        return self.code[1] in "DH"


@dataclass
class Step:
    """The table after a number of moves."""

    caption: str
    turn: bool = False
    #: How high the review's chart stands here, from 0 to 100.
    height: int | None = None
    costly: bool = False
    lost: bool = False


@dataclass
class Table:
    columns: list[list[Card]]
    waste: Card
    #: None for a card that stays face down.
    stock: Sequence[Card | None]
    line: str = ""
    steps: list[Step] = field(default_factory=list)


def face_down(deal: engine.Deal) -> Table:
    """What a player sees before starting."""
    columns = [[Card(code) for code in column] for column in deal.columns]
    return Table(columns, Card(deal.waste), [None] * len(deal.stock))


def with_line(deal: engine.Deal, rules: engine.RuleSet, line: str) -> Table:
    """Raises the engine's error if the line does not replay."""
    table = face_down(deal)
    stock = [Card(code) for code in deal.stock]
    cards = {card.code: card for pile in (*table.columns, stock) for card in pile}
    position = engine.replay(deal, rules)
    table.stock, table.line, table.steps = stock, line, [Step("The deal.")]
    for number, move in enumerate(line, 1):
        position = position.play(move)
        cards[position.waste].leaves = number
        card, turn = card_label(position.waste), move == engine.TURN
        action = f"turns {card} from the stock" if turn else f"plays {card} from column {move}"
        table.steps.append(Step(f"Move {number} of {len(line)} {action}.", turn))
    return table


def add_review(table: Table, attainable: Sequence[int], lost_at: int | None) -> None:
    best, worst = min(attainable), max(attainable)
    for number, (step, strokes) in enumerate(zip(table.steps, attainable, strict=True)):
        step.height = 100 - 80 * (strokes - best) // max(worst - best, 1)
        step.costly = number > 0 and strokes > attainable[number - 1]
        step.lost = number - 1 == lost_at
        step.caption += " It gives up the clear." if step.lost else ""
        step.caption += f" Best still possible: {in_strokes(strokes)}."


def in_strokes(strokes: int) -> str:
    return f"{strokes} stroke{'' if abs(strokes) == 1 else 's'}".replace("-", "\N{MINUS SIGN}")


def score_text(mode: Mode, score: int) -> str:
    return in_strokes(score) if mode.scoring is Scoring.STROKES else f"{score} points"
