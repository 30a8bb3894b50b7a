"""PySolFC's deal 2, and lines on it whose scores are known."""

from pathlib import Path

from golf import engine

BOARD_TEXT = (Path(__file__).parents[1] / "data" / "2.board").read_text()
DEAL = engine.read_board(BOARD_TEXT)

# Found by black-hole-solver: 0 strokes, 595 points, a longest run of 7. Legal under all rules.
CLEAR = "5D221D55D445D3D5DDD1DD67436DD6772346D641D712D327D13"


def played_out(deal=DEAL, rules=engine.STANDARD, line=""):
    """A finished line: `line`, then the whole stock, then whatever still plays."""
    position = engine.replay(deal, rules, line)
    while not position.is_over:
        move = position.legal_moves[-1]
        position, line = position.play(move), line + move
    return line


def line_for(game, line=""):
    """A finished line for a game as the API shows it."""
    return played_out(engine.Deal.from_json(game["deal"]), engine.RULE_SETS[game["rules"]], line)


def best_line(game):
    solve = engine.solve_points if game["scoring"] == "points" else engine.solve
    return solve(engine.Deal.from_json(game["deal"]), engine.RULE_SETS[game["rules"]]).moves


# A line on DEAL for each of many scores, made by giving up the clear at different points.
LINES = {
    engine.replay(DEAL, engine.STANDARD, line).strokes: line
    for line in (played_out(line=CLEAR[:length]) for length in range(len(CLEAR) + 1))
}
WORST = max(LINES)
