"""The `golf` command. Each subcommand imports only what it needs."""

from collections.abc import Callable
from importlib import import_module

import click

TOOLS = ("analyse", "play", "simulate", "solve")


class Commands(click.Group):
    """Loads the tools in `golf.cli` on demand, so that no server process carries them."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *TOOLS])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in TOOLS:
            tool: click.Command = getattr(import_module(f"golf.cli.{cmd_name}"), cmd_name)
            return tool
        return super().get_command(ctx, cmd_name)


@click.group(cls=Commands)
@click.version_option(package_name="daily-golf")
def main() -> None:
    """Daily Golf: multiplayer Golf Solitaire."""


def listening(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--workers", type=click.IntRange(min=1), default=1, help="Web processes."),
        click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True),
        click.option("--host", default="127.0.0.1", show_default=True),
    ):
        command = option(command)
    return command


@main.command()
@listening
def serve(host: str, port: int, workers: int) -> None:
    """Run the whole service: migrate, deal the coming days, serve and run the schedule."""
    from ops.processes.serve import run_service

    run_service(host, port, workers)


@main.command()
@listening
def web(host: str, port: int, workers: int) -> None:
    """Run only the web server."""
    from ops.processes.web import run_web

    run_web(host, port, workers)


@main.command()
def worker() -> None:
    """Run only a Celery worker. Needs REDIS_URL."""
    from ops.processes.background import run_worker

    run_worker()


@main.command()
def beat() -> None:
    """Run only the schedule."""
    from ops.processes.background import run_beat

    run_beat()


@main.command("manage", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def run_django_command(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands, such as createsuperuser."""
    from ops.manage import manage

    manage(arguments, program="golf manage")
