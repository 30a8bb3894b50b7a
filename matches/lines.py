"""What everyone may know of a line while its hole is being played."""

from golf.engine import TURN
from golf.engine.deal import COLUMN_CARDS


def as_of_card(line: str, turned: int) -> str:
    """The part of a line that had been played when this many cards had just turned."""
    runs = line.split(TURN)
    return line if turned >= len(runs) else "".join(run + TURN for run in runs[:turned])


def cards_left(line: str) -> int:
    return COLUMN_CARDS - len(line) + line.count(TURN)
