"""Boards against the obvious model: sort everyone's best."""

import random
from collections import Counter, defaultdict
from datetime import date, timedelta

import pytest
from django.core.management import call_command

from golf import engine
from golf.models import Game
from golf.modes import MODES
from leaderboards import moderation
from profiles import banning
from tests.factories import GameFactory, PlayerFactory
from tests.support.api import Api, ok
from tests.support.deals import CLEAR, DEAL, LINES, played_out
from tests.support.seasons import club_of, go_to, shoot, void_hole


def play_randomly(mode, players, rng):
    """Returns the games that still count, as (player, score, game id), oldest first."""
    rules = MODES[mode].rules
    lines = [played_out(DEAL, rules, CLEAR[:length]) for length in (0, 12, 25, 38, 51)]
    played = []
    for _ in range(45):
        api, line = rng.choice(players), rng.choice(lines)
        game = (
            api.start() if mode == "daily" else {"id": GameFactory(player=api.player, mode=mode).pk}
        )
        ok(api.submit(game, line), 201)
        position = engine.replay(DEAL, rules, line)
        played.append((api, position.strokes if mode == "daily" else position.points, game["id"]))
        if rng.random() < 0.1:
            _, _, voided = played.pop(rng.randrange(len(played)))
            moderation.set_voided(Game.objects.get(pk=voided), True)
    return played


def sorted_board(mode, played):
    sign = 1 if mode == "daily" else -1
    bests = {}
    for api, score, game in sorted(played, key=lambda game: sign * game[1]):
        bests.setdefault(api, (score, game))
    return [
        (1 + sum(sign * other < sign * score for other, _ in bests.values()), score, str(game), api)
        for api, (score, game) in bests.items()
    ]


def rows(entries):
    return [(entry["rank"], entry["score"], entry["game"]) for entry in entries]


def pages_from(api, board):
    listed = rows(board["results"])
    while board["next"]:
        board = ok(api.get(board["next"]))
        assert board["results"]
        listed += rows(board["results"])
    return listed


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in (1, 2))]
)
@pytest.mark.parametrize("in_club", [False, True])
@pytest.mark.parametrize("mode", ["daily", "easy"])
def test_ranks_pages_and_around_me_agree_with_sorting_all_entries(hole, mode, in_club, seed):
    rng = random.Random(f"{mode}{in_club}{seed}")
    players = [Api(PlayerFactory()) for _ in range(16)]
    played = play_randomly(mode, players, rng)
    banning.set_banned(players.pop().player, True)
    assert players.pop().delete("/me").status_code == 204
    path, query = f"/leaderboards/{mode}", {}
    if in_club:
        players = players[:9]
        query["club"] = club_of(*players).pk

    board = sorted_board(mode, [game for game in played if game[0] in players])
    expected = [row[:3] for row in board]
    first = ok(players[0].get(path, limit=rng.randint(1, 5), **query))
    assert pages_from(players[0], first) == expected
    assert first["players"] == len(expected)
    assert [tuple(bar.values()) for bar in first["distribution"]] == list(
        Counter(score for _, score, _ in expected).items()
    )
    for index, (*mine, api) in enumerate(board):
        limit = rng.randint(1, 11)
        start = max(0, min(index - (limit - 1) // 2, len(expected) - limit))
        around = ok(api.get(path, around="me", limit=limit, **query))
        assert rows(around["results"]) == expected[start : start + limit]
        assert rows([around["me"]]) == [tuple(mine)]
        assert pages_from(api, around) == expected[start:]


def play_some_weeks(players, days, rng, clock):
    """Play, void, restore and ban at random. Returns what counts, as (player, day, strokes)."""
    scores, voided_scores, voided_days = {}, set(), set()
    for number, day in enumerate(days):
        go_to(clock, day)
        for api in (players[0], *rng.choices(players, k=3)):  # The first plays every day.
            strokes = rng.choice(list(LINES))
            scores[shoot(api, strokes)["id"]] = api, day, strokes
        if rng.random() < 0.3:
            game = rng.choice(sorted(voided_scores, key=list(scores).index)[:1] + list(scores)[-3:])
            voided_scores ^= {game}
            moderation.set_voided(Game.objects.get(pk=game), game in voided_scores)
        if rng.random() < 0.3:
            hole = rng.choice([*sorted(voided_days), day, rng.choice(days[: number + 1])])
            voided_days ^= {hole}
            void_hole(clock, hole, hole in voided_days)
        if rng.random() < 0.1:
            suspect = rng.choice(players).player
            banning.set_banned(suspect, True)
            banning.set_banned(suspect, False)
    return [
        score
        for game, score in scores.items()
        if game not in voided_scores and score[1] not in voided_days
    ]


def season_totals(played, form, label, best_days):
    points = defaultdict(dict)
    for api, day, strokes in played:
        if day.strftime(form) == label:
            points[api][day] = max(points[api].get(day, 1), 15 - strokes)
    return {
        api: (sum(sorted(days.values(), reverse=True)[:best_days]), len(days))
        for api, days in points.items()
    }


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(4))
def test_seasons_agree_with_adding_up_everyones_days(db, clock, seed):
    rng = random.Random(seed)
    players = [Api(PlayerFactory()) for _ in range(8)]
    # 2026-W53 lies in two months and two years.
    days = [date(2026, 12, 5) + timedelta(days=offset) for offset in range(32)]
    go_to(clock, days[0])
    club = club_of(*players[:4])  # A final table lists those who were members at the time.
    played = play_some_weeks(players, days, rng, clock)
    banning.set_banned(players.pop().player, True)
    assert players.pop().delete("/me").status_code == 204
    call_command("audit")

    groups = [(players, {}), (players[:4], {"club": club.pk})]
    for form, best_days in {"%G-W%V": 5, "%Y-%m": 20, "all": None}.items():
        for label in sorted({day.strftime(form) for day in days}):
            everyone = season_totals(played, form, label, best_days)
            for group, query in groups:
                totals = {api: everyone[api] for api in group if api in everyone}
                check_season(group[0], totals, rng, period=label, **query)


def check_season(viewer, totals, rng, **query):
    scores = sorted((score for score, _ in totals.values()), reverse=True)
    expected = [(scores.index(score) + 1, score, None) for score in scores]
    first = ok(viewer.get("/leaderboards/daily", limit=rng.randint(2, 5), **query))
    assert (pages_from(viewer, first), first["players"]) == (expected, len(expected))
    assert {bar["score"]: bar["players"] for bar in first["distribution"]} == Counter(scores)
    for api, (score, days) in totals.items():
        around = ok(api.get("/leaderboards/daily", around="me", limit=3, **query))
        me = around["me"]
        assert (me["rank"], me["score"], me["days"]) == (scores.index(score) + 1, score, days)
        assert me in around["results"]
