"""`golf solve`: the best score of each board, and a line that reaches it."""

import json
from functools import partial

import click

from golf.cli.board_files import UnreadableBoard, display_name, read_board_file
from golf.cli.options import json_option, rules_option
from golf.cli.solutions import Solved
from golf.engine import Deal, RuleSet


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@rules_option
@click.option("--points", is_flag=True, help="Find the most points, as Easy and Hard score.")
@json_option
def solve(files: tuple[str, ...], rules: RuleSet, points: bool, as_json: bool) -> None:
    """Find the best score of each board, and a line that reaches it.

    Each FILE holds board text, and - is standard input. The exit status is 0 whether or not a
    deal is winnable, and 2 if any file is unreadable; the others are still solved.
    """
    from golf.cli.batch import run_batch

    paths: list[str] = []
    deals: list[Deal] = []
    for path in files:
        try:
            deals.append(read_board_file(path))
            paths.append(path)
        except UnreadableBoard as error:
            error.show()
    solutions = run_batch(partial(Solved.of, rules=rules, points=points), deals, "Solving")

    if as_json:
        for path, solution in zip(paths, solutions, strict=True):
            click.echo(json.dumps({"file": path, "rules": rules.name, **solution.as_json()}))
    elif deals:
        from golf.cli import solution_tables

        names = list(map(display_name, paths))
        if len(files) == 1:
            solution_tables.show_one(names[0], deals[0], rules, solutions[0])
        else:
            solution_tables.show_many(names, rules, solutions)
    if len(deals) < len(files):
        raise SystemExit(UnreadableBoard.exit_code)
