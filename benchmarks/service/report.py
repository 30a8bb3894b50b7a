"""Printing figures beside their targets."""

from rich.console import Console

console = Console(width=110)
missed: list[str] = []


def at_most(what: str, measured: float, target: float, unit: str = "") -> None:
    met = measured <= target
    if not met:
        missed.append(what)
    verdict = "[green]met[/]   " if met else "[red]MISSED[/]"
    console.print(f"{verdict} {what}: {round(measured, 2):g}{unit} (at most {target:g}{unit})")
