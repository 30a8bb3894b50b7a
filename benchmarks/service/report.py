"""Printing figures beside their targets."""

from rich.console import Console

console = Console(width=110)
missed: list[str] = []


def at_most(what: str, measured: float, target: float, unit: str = "") -> None:
    _judge(what, measured <= target, f"{round(measured, 2):g}{unit} (at most {target:g}{unit})")


def at_least(what: str, measured: float, target: float, unit: str = "") -> None:
    _judge(what, measured >= target, f"{round(measured, 2):g}{unit} (at least {target:g}{unit})")


def _judge(what: str, is_met: bool, figures: str) -> None:
    if not is_met:
        missed.append(what)
    console.print(f"{'[green]met[/]   ' if is_met else '[red]MISSED[/]'} {what}: {figures}")
