"""The games that the coach is measured on. Each function plays one numbered deal."""

import random
from itertools import accumulate
from typing import TypedDict

from golf.cli.simulate import PLAYERS
from golf.engine import STANDARD, TURN, Analyst, Deal, Position, replay, solve, winnable_deal
from golf.engine.players import line_of, then_turn
from golf.engine.points_advice import best_run_for_points
from golf.modes import MODES

#: Honest players between the scripted ones and the hints. They misjudge each legal move by a
#: normal error with this standard deviation, in strokes.
MISJUDGEMENT = {"strong": 0.3, "fair": 0.5}
POINTS_MODES = ("easy", "hard")


class Score(TypedDict):
    strokes: int
    #: These are zero for a game that was screened out, and so not analysed.
    given_away: float
    luck: float


#: A score for each player, the solver among them.
Hole = dict[str, Score]


def plain_deal(seed: int, number: int) -> Deal:
    """The deal that `golf simulate --seed` plays under this number."""
    return Deal.shuffled(random.Random(f"{seed}/{number}"))


def play_hole(seed: int, number: int, analyse_all: bool) -> Hole:
    """Unless `analyse_all`, only what the detector would look at is analysed."""
    deal = plain_deal(seed, number)
    best = solve(deal, STANDARD)
    lines = {name: line_of(deal, STANDARD, player) for name, player in PLAYERS.items()}
    lines["solver"] = best.moves
    hole = {
        name: Score(strokes=replay(deal, STANDARD, line).strokes, given_away=0, luck=0)
        for name, line in lines.items()
    }
    if not analyse_all:
        lines = {name: lines[name] for name in lines if hole[name]["strokes"] == best.best_score}
    if not best.winnable:
        del lines["solver"]
    analyst = Analyst(deal, STANDARD)
    judges = list(MISJUDGEMENT) if best.winnable else []
    lines |= _play_in_step(analyst, judges, list(lines.values()), random.Random(deal.code))
    for name, line in lines.items():
        analysis = analyst.analyse(line)
        strokes = replay(deal, STANDARD, line).strokes
        hole[name] = Score(strokes=strokes, given_away=analysis.given_away, luck=analysis.luck)
    return hole


def _play_in_step(
    analyst: Analyst, names: list[str], other_lines: list[str], rng: random.Random
) -> dict[str, str]:
    """All take each turn together, so that one forecast serves them and the other lines."""
    others = [
        position
        for line in other_lines
        for position in accumulate(line[:-1], Position.play, initial=analyst.start)
    ]
    positions, lines = dict.fromkeys(names, analyst.start), dict.fromkeys(names, "")
    for stock_left in range(analyst.start.stock_left, -1, -1):
        everyone = (*others, *positions.values())
        analyst.prepare(each.view for each in everyone if each.stock_left == stock_left)
        for name in names:
            while positions[name].stock_left == stock_left and not positions[name].is_over:
                move = min(
                    analyst.options(positions[name].view),
                    key=lambda option: rng.gauss(option.value, MISJUDGEMENT[name]),
                ).move
                positions[name] = positions[name].play(move)
                lines[name] += move
    return lines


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
