"""Scorecards, results and the top of the board."""

from rich.cells import cell_len
from rich.text import Text

from golf.cli.client.api import Json
from golf.cli.client.course import Outcome
from golf.cli.text import against_par, count, fitted, printable

PERIOD_NAMES = {"today": "Day", "week": "Week", "month": "Month"}


def draw_scorecard(round_: Json, holes: int) -> Text:
    par = round_["par"] // holes
    strokes = [hole["result"]["strokes"] for hole in round_["holes"]]
    played, total = len(strokes), sum(strokes)

    def row(label: str, cells: list[object], end: object) -> str:
        return f" {label:8}{''.join(f'{cell:>4}' for cell in cells)}{end:>7}"

    return Text.assemble(
        (row("Hole", [*range(1, holes + 1)], "Total") + "\n", "dim"),
        (row("Par", [par] * holes, par * holes) + "\n", "dim"),
        row("Strokes", strokes + ["."] * (holes - played), total if played else "."),
        (f"  {against_par(total - par * played)}" if played else "", "bold"),
    )


def describe_ending(position: Json) -> str:
    cards_left = sum(map(len, position["columns"]))
    if cards_left:
        return f"Hole over with {count(cards_left, 'card')} left."
    spare = position["stock_left"]
    return (
        f"Cleared with {count(spare, 'card')} to spare!" if spare else "Cleared on the last card!"
    )


def describe_game(game: Json, par: int | None) -> str:
    result = game["result"]
    if par is None:
        score = f"{count(result['points'], 'point')}, longest run {result['longest_run']}"
    else:
        score = f"{count(result['strokes'], 'stroke')}, {against_par(result['strokes'] - par)}"
    return f"{describe_ending(game['position'])} {score}."


def describe_round(round_: Json) -> str:
    total, to_par = round_["total"], round_["to_par"]
    return f"Round complete. {count(total, 'stroke')}, {against_par(to_par)}."


def describe_outcome(outcome: Outcome) -> str:
    facts = []
    if outcome.board and (me := outcome.board["me"]):
        facts.append(f"Rank {me['rank']:,} of {outcome.board['players']:,} with {me['score']:,}.")
    if outcome.best_possible is not None:
        facts.append(f"Best possible: {outcome.best_possible}.")
    if outcome.streak:
        facts.append(f"Streak: {count(outcome.streak, 'day')}.")
    return " ".join(facts)


def draw_board(board: Json, scoring: str) -> Text:
    me, entries = board["me"], list(board["results"])
    mine = me and me["player"]["id"]
    if me and all(entry["player"]["id"] != mine for entry in entries):
        entries.append(me)
    names = [printable(entry["player"]["username"]) for entry in entries]
    width = max(map(cell_len, ["Player", *names]))
    days = "  Days" if any("days" in entry for entry in entries) else ""
    rows = [Text(f"{'Rank':>8}  {'Player':{width}}  {printable(scoring).title():>7}{days}", "dim")]
    for entry, name in zip(entries, names, strict=True):
        row = f"{entry['rank']:>8,}  {fitted(name, width)}  {entry['score']:>7,}"
        row += f"{entry['days']:>6,}" if days else ""
        rows.append(Text(f"{row}  < you", "bold") if entry["player"]["id"] == mine else Text(row))
    return Text("\n").join(rows)


def draw_titled_board(board: Json, period: str) -> Text:
    title = "All time" if period == "all" else f"{PERIOD_NAMES[period]} {board['period']}"
    heading = Text(f" {printable(title)}: {count(board['players'], 'player')}", "bold")
    return (
        heading + Text("\n") + draw_board(board, board["scoring"]) if board["players"] else heading
    )
