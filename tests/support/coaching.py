"""Finished games, and their analysis without a second process."""

from datetime import timedelta
from unittest.mock import patch

from django.utils import timezone

from daily.models import Hole
from golf import engine
from golf.coaching import analyses
from golf.models import Analysis
from golf.modes import MODES
from tests.factories import GameFactory, HoleFactory
from tests.support.api import ok
from tests.support.deals import CLEAR, DEAL


def analyse_queue():
    """The test process keeps its forecasts of deal 2, so only the first test pays for them."""
    with patch.object(analyses, "in_background", lambda function, *args: function(*args)):
        while analyses.analyse_next():
            pass


def play_medal(api, line):
    game = api.start("/medal/today/games")
    for index, move in enumerate(line, 1):
        if move == engine.TURN:
            ok(api.save(game, line[:index]))
    api.submit(game, line)
    return game


def finished_game(player, line=CLEAR, mode="practice", **fields):
    score = MODES[mode].score(engine.replay(DEAL, MODES[mode].rules, line))
    fields = {"finished_at": timezone.now(), "score": score} | fields
    return GameFactory(player=player, mode=mode, moves=line, **fields)


def analysed_medal(player, days_ago, given_away, line=CLEAR):
    then = timezone.now() - timedelta(days=days_ago)
    day = {"mode": "medal", "date": then.date()}
    hole = Hole.objects.filter(**day).first() or HoleFactory(**day)
    times = {"started_at": then, "finished_at": then, "hole": hole, "date": then.date()}
    game = finished_game(player, line, "medal", ranked_on=then.date(), **times)
    Analysis.objects.create(
        game=game, version=engine.ANALYSIS_VERSION, expected=0, given_away=given_away, luck=0
    )
    return game
