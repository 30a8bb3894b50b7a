"""How hard a deal is for someone who cannot see the stock."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from golf.engine.deal import Deal
from golf.engine.players import SCRIPTED_PLAYERS, play_out
from golf.engine.rules import RuleSet

# The scripted players' total strokes that cut winnable standard deals into thirds.
EASY_UP_TO = 16
MEDIUM_UP_TO = 25


@dataclass(frozen=True, slots=True)
class Difficulty:
    label: Literal["easy", "medium", "hard"]
    #: What each scripted player scored.
    strokes: Mapping[str, int]


def difficulty(deal: Deal, rules: RuleSet) -> Difficulty:
    strokes = {
        name: play_out(deal, rules, player).strokes for name, player in SCRIPTED_PLAYERS.items()
    }
    total = sum(strokes.values())
    if total <= EASY_UP_TO:
        return Difficulty("easy", strokes)
    return Difficulty("medium" if total <= MEDIUM_UP_TO else "hard", strokes)
