"""A backlog of analyses on a real server, for the test and the benchmark of its workers."""

# Each has a deal of its own, as each game on a Medal has, so none shares another's tables.
WRITE_GAMES = """
import random
from django.utils import timezone
from accounts import players
from golf import engine
from golf.engine.players import line_of, longest
player, chance = players.register()[0], random.Random(1)
for _ in range({games}):
    deal, _ = engine.winnable_deal(engine.STANDARD, chance)
    line = line_of(deal, engine.STANDARD, longest)
    Game.objects.create(player=player, mode="practice", rules="standard", deal=deal, moves=line,
        finished_at=timezone.now(), score=engine.replay(deal, engine.STANDARD, line).strokes)
Analysis.objects.bulk_create(Analysis(game=game) for game in Game.objects.all())
"""
QUEUE_ALL = "UPDATE golf_analysis SET priority = 3, queued_at = now(), version = 0"
WAITING = "SELECT 1 FROM golf_analysis WHERE priority IS NOT NULL"
CLAIMED = "SELECT 1 FROM golf_analysis WHERE claimed_at IS NOT NULL"
ANALYSED = "SELECT 1 FROM golf_analysis WHERE version > 0"
