"""Boards against the obvious model: sort everyone's best."""

import random
from collections import Counter

import pytest

from golf import engine
from golf.models import Game
from golf.modes import MODES
from leaderboards import moderation
from leaderboards.clubs import membership
from tests.factories import GameFactory, PlayerFactory
from tests.support.api import Api, ok
from tests.support.deals import CLEAR, DEAL, played_out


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


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("in_club", [False, True])
@pytest.mark.parametrize("mode", ["daily", "easy"])
def test_ranks_pages_and_around_me_agree_with_sorting_all_entries(hole, mode, in_club, seed):
    rng = random.Random(f"{mode}{in_club}{seed}")
    players = [Api(PlayerFactory()) for _ in range(16)]
    played = play_randomly(mode, players, rng)
    moderation.set_banned(players.pop().player, True)
    assert players.pop().delete("/me").status_code == 204
    path, query = f"/leaderboards/{mode}", {}
    if in_club:
        players = players[:9]
        club = membership.create_club(players[0].player, "Club")
        for api in players[1:]:
            membership.join(api.player, club.invite_code)
        query["club"] = club.pk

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
