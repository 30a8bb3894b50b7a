"""The games that were in play at an upgrade go on, with the cards that they were dealt."""

from datetime import datetime
from uuid import UUID

from golf import engine
from tests.support.api import ok
from tests.support.deals import played_out

IN_PLAY = """
    SELECT game.id, username, deal, moves FROM golf_game AS game
    JOIN accounts_player AS player ON player.id = player_id
    WHERE finished_at IS NULL AND mode = '{mode}' AND date(started_at) = '{day}'
"""


def play_on(release, callers, clock):
    def in_play(mode):
        rows = release.query(IN_PLAY.format(mode=mode, day=release.recorded["now"][:10]))
        return [
            (callers[name], {"id": str(UUID(id_))}, engine.Deal.from_code(code), moves)
            for id_, name, code, moves in rows
        ]

    [medal] = in_play("medal")
    finish_the_medal(*medal)
    if release.name != "release-1":  # It had no matches.
        finish_the_match(in_play("match"), clock)


def finish_the_medal(api, game, deal, moves):
    resumed = api.start("/medal/today/games")
    assert (resumed["id"], resumed["moves"]) == (game["id"], moves)
    assert None in resumed["deal"]["stock"]

    line = played_out(deal, line=moves)
    for length in range(len(moves) + 1, len(line) + 1):
        if line[length - 1] == "D":
            ok(api.save(game, line[:length]))
    ok(api.submit(game, line), 201)

    strokes = engine.replay(deal, engine.STANDARD, line).strokes
    assert engine.Deal.from_json(ok(api.get(f"/games/{game['id']}"))["deal"]) == deal
    assert ok(api.get("/leaderboards/medal", period="today"))["me"]["score"] == strokes


def finish_the_match(games, clock):
    players = [api for api, *_ in games]
    [match] = [m for m in ok(players[0].get("/me/matches"))["results"] if m["status"] == "playing"]
    path, hole = f"/matches/{match['id']}", match["hole"]

    for _ in range(20 * match["holes"]):
        for api in players:
            match = ok(api.get(path))
            if match["status"] == "playing" and not match["next_hole_at"]:
                say_ready(api, match)
        if match["next_hole_at"]:
            clock.move_to(datetime.fromisoformat(match["next_hole_at"]))

    assert match["status"] == "finished"
    assert all(len(row["scores"]) == match["holes"] and row["place"] for row in match["players"])
    for api, game, deal, moves in games:
        ended = ok(api.get(f"/games/{game['id']}"))
        assert engine.Deal.from_json(ended["deal"]) == deal
        assert ended["moves"].startswith(moves)
    # The bot too has played the whole of the interrupted hole on those cards.
    for row in match["players"]:
        line = ok(players[0].get(f"/games/{row['games'][hole - 1]}"))["moves"]
        assert engine.replay(deal, engine.STANDARD, line).strokes == row["scores"][hole - 1]


def say_ready(api, match):
    """Play nothing until the last card has turned, and then whatever fits."""
    game = match["game"]
    if game["status"] == "playing":
        line = game["moves"]
        if None not in game["deal"]["stock"]:
            line = played_out(engine.Deal.from_json(game["deal"]), line=line)
        ok(api.post(f"/games/{game['id']}/ready", moves=line))
