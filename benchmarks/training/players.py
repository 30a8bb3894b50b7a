"""Simulated players who each have one bad habit. None of them knows how themes are told apart."""

import random
from collections.abc import Callable
from dataclasses import replace

from golf.engine import TURN, Analyst, View
from golf.engine.advice import Forecast, Heights, Stopping
from golf.engine.cards import RANKS
from golf.engine.endings import after_run, can_go_on, endings
from golf.engine.players import then_turn

#: Besides their habit, all misjudge each ending by a normal error of this size, in strokes.
MISJUDGEMENT = 0.15

#: Given the true values, says what the player makes of each ending that they consider.
Habit = Callable[[View, Stopping, random.Random], dict[Heights, float]]


def reads_two_cards_ahead(view: View, value: Stopping, rng: random.Random) -> dict[Heights, float]:
    return {end: value(end) for end, run in endings(view).items() if len(run) <= 2}


def never_holds_back(view: View, value: Stopping, rng: random.Random) -> dict[Heights, float]:
    return {
        end: value(end) for end, run in endings(view).items() if not can_go_on(after_run(view, run))
    }


def leaves_kings_and_aces(view: View, value: Stopping, rng: random.Random) -> dict[Heights, float]:
    """Thinks each one that stays on the table a stroke less harmful than it is."""

    def left(end: Heights) -> int:
        columns = zip(view.columns, end, strict=True)
        return sum(card[0] in "KA" for column, height in columns for card in column[:height])

    return {end: value(end) - left(end) for end in endings(view)}


def does_not_count(view: View, value: Stopping, rng: random.Random) -> dict[Heights, float]:
    """Plays well for a stock of the right size whose ranks are spread evenly, by guesswork."""
    guess = (rng.sample(RANKS, len(RANKS)) * 2)[: len(view.unseen)]
    imagined = Forecast(replace(view, unseen="".join(sorted(guess, key=RANKS.index))))
    return {end: imagined(end) for end in endings(view)}


def likes_short_columns(view: View, value: Stopping, rng: random.Random) -> dict[Heights, float]:
    """Of two endings with as many cards, prefers the one whose columns are less even."""

    def unevenness(end: Heights) -> float:
        return sum(height**2 for height in end) - sum(end) ** 2 / len(end)

    return {end: value(end) - 0.2 * unevenness(end) for end in endings(view)}


HABITS: dict[str, Habit] = {
    "longest_run": reads_two_cards_ahead,
    "connector": never_holds_back,
    "kings_and_aces": leaves_kings_and_aces,
    "counting": does_not_count,
    "tall_columns": likes_short_columns,
}


def line_with(habit: Habit, analyst: Analyst, rng: random.Random) -> str:
    position, line = analyst.start, ""
    while not position.is_over:
        view, moves = position.view, TURN
        if view.legal_moves != TURN:
            runs, judged = endings(view), habit(view, analyst.forecast(view), rng)
            if not view.unseen:
                judged.pop(view.heights, None)
            run = runs[min(judged, key=lambda end: rng.gauss(judged[end], MISJUDGEMENT))]
            # Whoever reads only so far looks again after each card.
            moves = run[0] if run and habit is reads_two_cards_ahead else then_turn(view, run)
        position, line = position.play(moves), line + moves
    return line
