"""The token for each server, kept in a file that only the user can read."""

import tempfile
from pathlib import Path
from urllib.parse import quote

import click
from platformdirs import user_config_path


def token_path(server: str) -> Path:
    return user_config_path("daily-golf") / "tokens" / quote(server, safe="")


def load_token(server: str) -> str | None:
    path = token_path(server)
    try:
        return "".join(path.read_text("ascii", "ignore").split()) or None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {error.strerror}.") from error


def save_token(server: str, token: str | None) -> None:
    """Remember a token, or with None forget it."""
    path = token_path(server)
    try:
        if token is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is private from its creation, and the rename leaves no half token.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            file.write(token)
        Path(file.name).replace(path)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from error
