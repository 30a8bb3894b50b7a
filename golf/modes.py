"""The ways to play. The server and the clients act on a mode's flags, never on its name."""

from dataclasses import dataclass
from enum import StrEnum

from golf.engine import AROUND_THE_CORNER, PAR, QUEEN_ON_KING, STANDARD, Position, RuleSet


class Scoring(StrEnum):
    STROKES = "strokes"
    POINTS = "points"


class Shuffle(StrEnum):
    WINNABLE = "winnable"
    PLAIN = "plain"


@dataclass(frozen=True)
class Mode:
    name: str
    rules: RuleSet
    scoring: Scoring = Scoring.STROKES
    holes: int = 1
    ranked: bool = True
    shared: bool = False
    """Everyone plays the day's deal."""
    sealed: bool = False
    """The server keeps the stock, and a player has one attempt."""
    live: bool = False
    """It is played in a match, which turns the stock and finishes the game."""

    @property
    def own_orders(self) -> bool:
        """Everyone has the day's columns, and each game its own order of the stock."""
        return self.shared and self.sealed

    @property
    def par(self) -> int | None:
        return PAR * self.holes if self.scoring is Scoring.STROKES else None

    def score(self, position: Position) -> int:
        return position.strokes if self.scoring is Scoring.STROKES else position.points


DAILY = Mode("daily", STANDARD, shared=True)
MEDAL = Mode("medal", STANDARD, shared=True, sealed=True)
PRACTICE = Mode("practice", STANDARD, ranked=False)
MATCH = Mode("match", STANDARD, ranked=False, sealed=True, live=True)

MODES = {
    mode.name: mode
    for mode in (
        DAILY,
        MEDAL,
        Mode("easy", AROUND_THE_CORNER, Scoring.POINTS),
        Mode("hard", QUEEN_ON_KING, Scoring.POINTS),
        Mode("round_standard", STANDARD, holes=9),
        Mode("round_queen_on_king", QUEEN_ON_KING, holes=9),
        Mode("round_around_the_corner", AROUND_THE_CORNER, holes=9),
        PRACTICE,
        MATCH,
    )
}
SHARED_MODES = [name for name, mode in MODES.items() if mode.shared]
SEALED_MODES = [name for name, mode in MODES.items() if mode.sealed]
ROUND_MODES = [name for name, mode in MODES.items() if mode.holes > 1]
SOLO_MODES = [
    name for name, mode in MODES.items() if mode.holes == 1 and not (mode.shared or mode.live)
]
RANKED_MODES = [name for name, mode in MODES.items() if mode.ranked]


class MatchOptions:
    """What the host of a match may choose."""

    mode = MATCH.name
    scoring = MATCH.scoring
    holes = (1, 3, 9)
    min_seconds, default_seconds, max_seconds = 5, 20, 120
    max_players = 500
    bots = ("novice", "regular", "pro")
