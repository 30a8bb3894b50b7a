"""`golf analyse`: what each decision in a line cost, and what was luck."""

import json
import sys
from dataclasses import asdict

import click

from golf import engine
from golf.cli.board_files import read_board_file
from golf.cli.options import json_option, rules_option
from golf.cli.text import count
from golf.engine.cards import SUIT_SYMBOLS
from golf.engine.errors import MoveError

SUIT_LETTERS = {ord(symbol): letter for letter, symbol in SUIT_SYMBOLS.items()}


@click.command()
@click.argument("file")
@click.argument("line", nargs=-1, required=True)
@rules_option
@json_option
def analyse(file: str, line: tuple[str, ...], rules: engine.RuleSet, as_json: bool) -> None:
    """Grade each decision in a line by what the player could see.

    FILE holds board text, and - is standard input. LINE is the moves, as in 5D221D, and need not
    finish the hole.
    """
    deal = read_board_file(file)
    try:
        moves = engine.parse_line("".join(line))
        end = engine.replay(deal, rules, moves)
    except MoveError as error:
        raise click.BadParameter(str(error), param_hint="LINE") from error
    analysis = engine.analyse(deal, rules, moves)
    if as_json:
        strokes = end.strokes if end.is_over else None
        shown = {"rules": rules.name, "strokes": strokes, **asdict(analysis)}
        shown["decisions"] = [asdict(each) | {"reason": each.reason} for each in analysis.decisions]
        click.echo(json.dumps(shown))
        return

    if end.is_over:
        click.secho(f"{count(end.strokes, 'stroke')} under the {rules.name} rules\n", bold=True)
    else:
        heading = f"Not finished: the best play from here averages {analysis.outlook[-1]:.1f}\n"
        click.secho(heading, bold=True)
    click.echo(f"Expected    {analysis.expected:5.1f}  the mean of the best play on this layout")
    click.echo(f"Given away  {analysis.given_away:+5.1f}  by the decisions below")
    click.echo(f"Luck        {analysis.luck:+5.1f}  by the order of the stock\n")
    mistakes = [decision for decision in analysis.decisions if decision.cost]
    click.secho("Move  Played  Cost  Better" if mistakes else "No move was better.", bold=True)
    suits = {} if sys.stdout.encoding.lower().startswith("utf") else SUIT_LETTERS
    for each in mistakes:
        row = f"{each.index + 1:4}  {each.move:6} {each.cost:5.2f}  {each.reason}"
        click.echo(row.translate(suits))
