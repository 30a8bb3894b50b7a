"""How hard a deal is for someone who cannot see the stock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, get_args

from golf.engine.deal import Deal
from golf.engine.players import SCRIPTED_PLAYERS, play_out
from golf.engine.rules import RuleSet

Label = Literal["easy", "medium", "hard"]
LABELS: tuple[Label, ...] = get_args(Label)

# The scripted players' total strokes that cut winnable standard deals into thirds.
EASY_UP_TO = 16
MEDIUM_UP_TO = 25


@dataclass(frozen=True, slots=True)
class Difficulty:
    label: Label
    #: What each scripted player scored.
    strokes: Mapping[str, int]


def difficulty(deal: Deal, rules: RuleSet) -> Difficulty:
    strokes = {
        name: play_out(deal, rules, player).strokes for name, player in SCRIPTED_PLAYERS.items()
    }
    return Difficulty(_label(sum(strokes.values())), strokes)


def mean_difficulty(deals: Sequence[Deal], rules: RuleSet) -> Label:
    """For a layout whose games have different orders of the stock."""
    return _label(fmean(sum(difficulty(deal, rules).strokes.values()) for deal in deals))


def _label(total: float) -> Label:
    if total <= EASY_UP_TO:
        return "easy"
    return "medium" if total <= MEDIUM_UP_TO else "hard"
