"""The client's rules, run in the browser, against the server's."""

import random

import pytest

from golf import engine
from tests.web.course import Member

pytestmark = pytest.mark.exhaustive

# Plays a line at random in the client's own code, noting what it believes after every move.
PLAY = """async ({ deal, rules, dice, start }) => {
    const { replay, visibleRun } = await import("/static/web/js/rules.js");
    const { accepts } = (await (await fetch("/api/v1/modes")).json()).rules[rules];
    const steps = [];
    for (let moves = ""; ; ) {
        const now = replay(deal, accepts, moves);
        steps.push({ moves, ...now, visibleRun: visibleRun(now, accepts) });
        if (now.over) return steps;
        const roll = dice[moves.length];
        const plays = now.legalMoves.replace("D", "");
        const choices = plays && roll % 10 ? plays : now.legalMoves;
        moves += start[moves.length] ?? choices[Math.floor(roll / 10) % choices.length];
    }
}"""


def position(step):
    return {
        "columns": step["columns"],
        "waste": step["waste"],
        "stock_left": step["stockLeft"],
        "legal_moves": step["legalMoves"],
        "visible_run": step["visibleRun"],
    }


@pytest.mark.parametrize("rules", engine.RULE_SETS)
def test_seeded_random_lines_come_out_the_same_in_the_client_and_on_the_server(
    golfer, course, rules
):
    rng, member, rule_set, clears = random.Random(rules), Member(course), engine.RULE_SETS[rules], 0
    for number in range(12):
        # Chance rarely clears a hole, so some lines follow the solver's.
        deal, solution = engine.winnable_deal(rule_set, rng)
        start = solution.moves if number % 4 == 0 else ""
        game = member.post("/games", mode="practice", rules=rules, deal=engine.write_board(deal))
        dice = [rng.randrange(10_000) for _ in range(52)]
        steps = golfer.page.evaluate(
            PLAY, {"deal": game["deal"], "rules": rules, "dice": dice, "start": start}
        )

        for step in steps:
            truth = engine.replay(deal, rule_set, step["moves"])
            believed = step["legalMoves"], step["visibleRun"], step["strokes"], step["points"]
            assert believed == (truth.legal_moves, truth.visible_run, truth.strokes, truth.points)
        for step in rng.sample(steps, 3):
            saved = member.request("PUT", f"/games/{game['id']}/moves", moves=step["moves"])
            assert saved["position"] == position(step)
        last = steps[-1]
        result = member.post(f"/games/{game['id']}/score", moves=last["moves"])["result"]
        for ours, theirs in [
            ("strokes", "strokes"),
            ("points", "points"),
            ("cleared", "cleared"),
            ("cardsLeft", "cards_left"),
            ("longestRun", "longest_run"),
        ]:
            assert last[ours] == result[theirs]
        clears += result["cleared"]
    assert 3 <= clears < 12
