"""The games that the coach is measured on. Each function plays one numbered deal."""

import random
from typing import TypedDict

from golf.cli.simulate import PLAYERS
from golf.engine import STANDARD, TURN, Analyst, Deal, replay, solve, winnable_deal
from golf.engine.players import line_of, then_turn
from golf.engine.points_advice import best_run_for_points
from golf.modes import MODES

POINTS_MODES = ("easy", "hard")


class Score(TypedDict):
    strokes: int
    #: These are zero for a game that was not analysed.
    given_away: float
    luck: float


#: A score for each player, the solver among them.
Hole = dict[str, Score]


def plain_deal(seed: int, number: int) -> Deal:
    """The deal that `golf simulate --seed` plays under this number."""
    return Deal.shuffled(random.Random(f"{seed}/{number}"))


def play_hole(seed: int, number: int, analyse: bool) -> Hole:
    deal = plain_deal(seed, number)
    lines = {name: line_of(deal, STANDARD, player) for name, player in PLAYERS.items()}
    hole = {
        name: Score(strokes=replay(deal, STANDARD, line).strokes, given_away=0, luck=0)
        for name, line in lines.items()
    }
    hole["solver"] = Score(strokes=solve(deal, STANDARD).best_score, given_away=0, luck=0)
    if analyse:
        analyses = Analyst(deal, STANDARD).analyse_all(list(lines.values()))
        for name, analysis in zip(lines, analyses, strict=True):
            hole[name].update({"given_away": analysis.given_away, "luck": analysis.luck})
    return hole


def play_for_points(seed: int, number: int) -> dict[str, int]:
    """The points from following every hint, on a winnable deal as those modes have by default."""
    points = {}
    for mode in POINTS_MODES:
        rules = MODES[mode].rules
        deal = winnable_deal(rules, random.Random(f"{seed}/{number}"))[0]
        position = replay(deal, rules)
        while not position.is_over:
            view, run = position.view, ""
            if view.legal_moves != TURN:
                run = best_run_for_points(view, position.run, position.longest_run).run
            position = position.play(then_turn(view, run))
        points[mode] = position.points
    return points
