"""Hints, from what the player can see."""

from dataclasses import dataclass

from golf.engine.cards import card_label
from golf.engine.line import TURN
from golf.engine.view import View, longest_visible_run


@dataclass(frozen=True, slots=True)
class Hint:
    #: None when the hole is over.
    move: str | None
    reason: str


def hint(view: View) -> Hint:
    if not view.legal_moves:
        return Hint(None, "The hole is over.")
    run = longest_visible_run(view.rules, view.columns, view.waste)
    if not run:
        return Hint(TURN, f"Turn the stock: nothing plays on the {card_label(view.waste)}.")
    return Hint(run[0], f"Play column {run[0]}: it starts a run of {len(run)}.")
