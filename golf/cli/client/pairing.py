"""Signing in with no password: the player approves this program in a browser (RFC 8628)."""

import time

import click

from golf.cli.client.api import Api, ApiError
from golf.cli.text import printable

CLIENT = {"client_id": "golf play"}
GRANT_TYPE = "urn:ietf:params:oauth:grant-type:device_code"
SLOW_DOWN_SECONDS = 5


def paired_token(api: Api) -> str:
    codes = api.send_form("/oauth/device_authorization", CLIENT | {"scope": "play"})
    click.echo(printable(f"Where you are signed in, open {codes['verification_uri']}"))
    click.echo(printable(f"and enter the code {codes['user_code']}. Waiting for you to do that..."))
    grant = CLIENT | {"grant_type": GRANT_TYPE, "device_code": codes["device_code"]}
    interval, gives_up_at = codes["interval"], time.monotonic() + codes["expires_in"]
    while time.monotonic() < gives_up_at:
        time.sleep(interval)
        try:
            return str(api.send_form("/oauth/token", grant)["access_token"])
        except ApiError as error:
            if error.code in ("slow_down", "unavailable", None):  # None is a failed connection.
                interval += SLOW_DOWN_SECONDS
            elif error.code != "authorization_pending":
                raise
    raise ApiError("The code has expired. Use --pair again for a new one.")
