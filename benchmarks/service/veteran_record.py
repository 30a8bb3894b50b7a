"""Writes the record of a player who has played daily for years. It runs in the server's shell."""

import random
from datetime import date, timedelta
from itertools import cycle, islice

from django.db import transaction

from accounts import players
from accounts.models import Player
from benchmarks.service.seeding import lines_by_score
from golf import calendar, engine, outcomes
from golf.holes import Hole
from golf.models import Game, Review, Round
from golf.modes import MODES
from leaderboards import ranking

EACH_DAY = ("daily", "daily", "medal", "easy", "hard")
DAYS_BETWEEN_ROUNDS = 44


def write_record(games: int) -> None:
    """Prints the new player's token and id."""
    player, token = players.register()
    deal, _ = engine.winnable_deal(engine.STANDARD, random.Random(1))
    lines = cycle(lines_by_score(deal).values())
    played: list[Game] = []
    rounds: list[Round] = []
    day = calendar.today()
    while len(played) < games:
        day -= timedelta(days=1)
        played += [_game(player, mode, day, deal, next(lines)) for mode in EACH_DAY]
        if day.toordinal() % DAYS_BETWEEN_ROUNDS == 0:
            noon = played[-1].started_at
            round_ = Round(player=player, mode="round_standard", started_at=noon)
            holes = [
                _game(player, round_.mode, day, deal, line, round_, number)
                for number, line in enumerate(islice(lines, 9), start=1)
            ]
            vars(round_).update(outcomes.of_round(round_, holes, noon)._asdict())
            rounds.append(round_)
            played += holes
    with transaction.atomic():
        Round.objects.bulk_create(rounds, 1000)
        Game.objects.bulk_create(played, 1000)
        reviews = (Review(game=game, best_strokes=0, attainable=[0] * 40) for game in played[::10])
        Review.objects.bulk_create(reviews, 1000)
        ranking.rebuild_entries(player)
    print(token, player.pk)


def _game(
    player: Player,
    mode: str,
    day: date,
    deal: engine.Deal,
    line: str,
    round_: Round | None = None,
    hole: int | None = None,
) -> Game:
    rules, noon = MODES[mode].rules, calendar.start_of(day) + timedelta(hours=12)
    game = Game(player=player, mode=mode, rules=rules.name, deal=deal, moves=line, started_at=noon)
    game.round, game.number, game.version = round_, hole, 1
    if MODES[mode].shared:
        times = {"closes_at": noon + timedelta(hours=12), "final_at": noon + timedelta(hours=13)}
        stored = {"number": 0, "deal": deal, "best_score": 0, "opens_at": noon, **times}
        game.date, (game.hole, _) = day, Hole.objects.get_or_create(stored, mode=mode, date=day)
    # Under looser rules, a line that ended the standard hole may leave a card to play.
    while legal := game.position.legal_moves:
        game.moves += legal[-1]
    vars(game).update(outcomes.of_game(game, game.position, noon)._asdict())
    return game
