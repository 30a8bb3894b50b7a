"""What `golf solve` prints for people."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.table import Table
from rich.text import Text

from golf.cli.faces import face
from golf.cli.solutions import Solved
from golf.cli.text import count
from golf.engine import TURN, Deal, RuleSet, replay
from golf.engine.line import COLUMN_MOVES


def show_one(name: str, deal: Deal, rules: RuleSet, solution: Solved) -> None:
    console = Console(highlight=False)
    draw = partial(face, ascii_only=console.options.ascii_only)
    board = Table(*(f"{move:>3}" for move in COLUMN_MOVES), box=None, pad_edge=False)
    for row in zip(*deal.columns, strict=True):
        board.add_row(*map(draw, row))

    runs = Table("Turn", "Waste", "Columns", "Cards played", box=None, pad_edge=False)
    position = replay(deal, rules)
    for turn, run in enumerate(solution.moves.split(TURN)):
        if turn:
            position = position.play(TURN)
        waste, played = draw(position.waste), []
        for move in run:
            position = position.play(move)
            played.append(draw(position.waste))
        runs.add_row(f"{turn or '-':>4}", waste, " ".join(run) or "-", Text(" ").join(played))

    console.print(Text(f"{_encodable(name, console)}, {rules.name} rules\n", "bold"), board)
    console.print(Text.assemble("\nWaste ", draw(deal.waste)))
    console.print(Text.assemble("Stock ", Text(" ").join(map(draw, deal.stock)), "\n"), runs)
    verdict = "Winnable" if solution.strokes.winnable else "Not winnable"
    console.print(f"\n[bold]{verdict}.[/] Best score: {count(solution.best_score, solution.unit)}.")
    console.print(f"Line: {solution.moves}", soft_wrap=True)


def show_many(names: Sequence[str], rules: RuleSet, solutions: Sequence[Solved]) -> None:
    # Not a rich Table, which would cut or fold a long name or line to fit the window.
    console = Console(highlight=False, soft_wrap=True, markup=False, emoji=False)
    names = [_encodable(name, console) for name in names]
    width = max(map(cell_len, ["File", *names]))
    console.print(f"{'File':{width}}  Winnable  Best  Line", style="bold")
    for name, solution in zip(names, solutions, strict=True):
        verdict = "yes" if solution.strokes.winnable else "no"
        console.print(
            f"{set_cell_size(name, width)}  {verdict:8}  {solution.best_score:4}  {solution.moves}"
        )
    winnable = sum(solution.strokes.winnable for solution in solutions)
    console.print(f"\n{winnable} of {len(solutions)} winnable under the {rules.name} rules.")


def _encodable(text: str, console: Console) -> str:
    return text.encode(console.encoding, "replace").decode(console.encoding)
