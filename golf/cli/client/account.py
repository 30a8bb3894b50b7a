"""Who is playing: a guest made on the spot, a remembered player, or one who signs in."""

from collections.abc import Callable
from contextlib import suppress

import click

from golf.cli.client.api import Api, ApiError, Json
from golf.cli.client.pairing import paired_token
from golf.cli.client.tokens import load_token, save_token

RETYPEABLE = ("invalid", "name_taken", "unauthenticated")
REFUSED_TOKEN = ("unauthenticated", "forbidden")
ATTEMPTS = 3
MOVES_ALONG = "Your guest record moves to the account, with its Medals and matches unranked."
STAYS_BEHIND = "Signing in leaves your guest record behind; --register would keep it."


def identify(api: Api, *, full: bool = False) -> Json:
    """The remembered player or a new guest; with `full`, someone who has an account."""
    player = remembered(api, ignoring=("unauthenticated",))
    if player is None and api.token:
        # Carrying on as a new guest would quietly put their scores under another name.
        raise ApiError(
            f"Your sign-in to {api.server} has ended: use --sign-in, or --sign-out to be a guest."
        )
    if full and (player is None or player["guest"]):
        click.echo("This game needs a full account.")
        return sign_in(api) if click.confirm("Do you have one already?") else register(api)
    return player or _adopt(api, api.send("POST", "/accounts", {}))


def register(api: Api) -> Json:
    player = remembered(api)
    if player is None:
        api.token = None
        return _ask(lambda form: _adopt(api, api.send("POST", "/accounts", form)), choosing=True)
    if not player["guest"]:
        raise ApiError(f"You are already signed in as {player['username']}: --sign-out first.")
    click.echo("Choose a name and a password. Your guest record comes with you.")
    return _ask(lambda form: api.send("PATCH", "/me", form), choosing=True)


def sign_in(api: Api) -> Json:
    guest = {"guest_token": api.token} if _confirm_leaving_guest(api, MOVES_ALONG) else {}
    api.token = None
    return _ask(lambda form: _adopt(api, api.send("POST", "/tokens", form | guest)), choosing=False)


def pair(api: Api) -> Json:
    _confirm_leaving_guest(api, STAYS_BEHIND)
    _replace_token(api, paired_token(api))
    return api.get("/me")


def _confirm_leaving_guest(api: Api, warning: str) -> bool:
    """Whether a guest is playing here. One who has games or clubs is asked first."""
    player = remembered(api)
    if player is None or not player["guest"]:
        return False
    games = api.get("/me/games", limit=2)["results"]
    if any(game["moves"] for game in games) or api.get("/clubs", limit=1)["results"]:
        click.echo(warning)
        click.confirm("Sign in all the same?", abort=True)
    return True


def sign_out(api: Api) -> None:
    player = remembered(api)
    if player and player["guest"]:
        click.confirm("A guest cannot sign in again. Give up this record?", abort=True)
    _replace_token(api, None)
    click.echo(f"Signed out of {api.server}.")


def remembered(api: Api, ignoring: tuple[str, ...] = REFUSED_TOKEN) -> Json | None:
    api.token = load_token(api.server)
    try:
        return api.get("/me") if api.token else None
    except ApiError as error:
        if error.code in ignoring:
            return None
        raise


def _adopt(api: Api, answer: Json) -> Json:
    _replace_token(api, answer["token"])
    player: Json = answer["player"]
    return player


def _replace_token(api: Api, token: str | None) -> None:
    """The old token is ended if it still can be, which also passes on a guest's clubs."""
    api.token = load_token(api.server)
    save_token(api.server, token)
    if api.token:
        with suppress(ApiError):
            api.send("DELETE", "/tokens/current")
    api.token = token


def _ask(submit: Callable[[Json], Json], *, choosing: bool) -> Json:
    attempts_left = ATTEMPTS
    while True:
        form = {
            "username": click.prompt("Username"),
            "password": click.prompt("Password", hide_input=True, confirmation_prompt=choosing),
        }
        try:
            return submit(form)
        except ApiError as error:
            attempts_left -= 1
            if error.code not in RETYPEABLE or not attempts_left:
                raise
            error.show()
