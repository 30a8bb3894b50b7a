"""The whole screen, which fits 80 by 24."""

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from golf.cli.client import results
from golf.cli.client.api import Json
from golf.cli.client.session import Session
from golf.cli.client.table import draw_table, draw_unseen
from golf.cli.text import isolated, printable
from golf.engine.cards import a_rank

TITLES = {"daily": "Daily hole", "medal": "The Medal"}


def draw(session: Session, *, ascii_only: bool) -> Group:
    game = session.game
    blocks = [_heading(session)]
    if session.outcome is None:
        blocks.append(draw_table(game, session.legal_moves, session.cursor, ascii_only=ascii_only))
        blocks.append(draw_unseen(game))
    if session.round:
        blocks.append(results.draw_scorecard(session.round, session.course.holes))
    if session.outcome:
        blocks.append(_result(session))
    return Group(
        Text("\n\n").join(blocks),
        Padding(_status(session), (1, 1, 0, 1)),
        draw_keys(_keys(session)),
    )


def farewell(session: Session) -> Text:
    """What stays in the terminal once the screen is gone."""
    if session.outcome:
        return _result(session)
    if session.game["status"] == "expired":
        return Text("That hole has closed.")
    return Text("Your game is saved. Play the same mode again to resume it.")


def describe_rules(rule_set: Json) -> str:
    king, ace = (" or ".join(map(a_rank, rule_set["accepts"][rank])) or "nothing" for rank in "KA")
    return f"A King accepts {king}; an Ace accepts {ace}."


def draw_keys(keys: dict[str, str]) -> Text:
    return Text(" ") + Text("   ").join(
        Text.assemble((key, "bold"), (f" {action}", "dim"))
        for key, action in (keys | {"Q": "quit"}).items()
    )


def _heading(session: Session) -> Text:
    course, game, player = session.course, session.game, session.player
    if session.round:
        title = f"Round, hole {game['hole']} of {course.holes}"
    else:
        title = TITLES.get(course.mode, course.mode.title()) + f" {game['date'] or ''}".rstrip()
    scoring = f"Par {course.par // course.holes}" if course.par else "For points"
    name = isolated(player["username"]) + (" (guest)" if player["guest"] else "")
    return Text.assemble(
        (f" {printable(title)}", "bold green"),
        f"   {name}\n",
        (f" {scoring}. {describe_rules(course.rule_sets[game['rules']])}", "dim"),
    )


def _result(session: Session) -> Text:
    assert session.outcome is not None
    if session.round:
        headline = results.describe_round(session.round)
    else:
        headline = results.describe_game(session.game, session.course.par)
    text = Text.assemble(
        (f" {headline}\n", "bold"), f" {results.describe_outcome(session.outcome)}"
    )
    if board := session.outcome.board:
        text += Text("\n\n") + results.draw_titled_board(board, session.outcome.period)
    return text


def _status(session: Session) -> Text:
    position = session.game["position"]
    if session.message:
        return Text(session.message, "bold")
    if session.outcome:
        advice = "Keep this record under your own name with: golf play --register"
        return Text(advice if session.player["guest"] else "", "dim")
    if session.game["status"] == "expired":
        return Text("This hole has closed.")
    if not session.legal_moves:
        return Text(results.describe_ending(position), "bold")
    run = position["visible_run"]
    return Text(f"You can see a run of {run}." if run else "Nothing plays: turn the stock.")


def _keys(session: Session) -> dict[str, str]:
    keys: dict[str, str] = {}
    if session.legal_moves:
        keys |= {"1-7": "play", "D": "turn", "Arrows": "move", "Enter": "play"}
    if session.game["status"] == "playing":
        keys["U"] = "undo"
    if session.legal_moves and not session.course.sealed:
        keys["H"] = "hint"
    if session.can_go_on:
        keys["N"] = "play again" if session.outcome else "go on"
    if session.outcome and session.outcome.board:
        keys["T"] = "next table"
    return keys
