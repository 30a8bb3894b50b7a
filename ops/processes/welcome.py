"""What `golf serve` prints once it answers: where to go next."""

import os
import shlex
import shutil
import socket
import sys
import sysconfig
from pathlib import Path

from django.conf import settings
from django.http.request import validate_host

from accounts.models import Player
from config import environment as env
from notifications.models import Hold
from ops import database
from ops.processes.address import Address


def welcome(address: Address) -> str:
    url = _url(address)
    rows = [("Play", f"{url}/")]
    if address.is_everywhere and "*" in settings.ALLOWED_HOSTS:
        shared = f"http://{socket.gethostname()}:{address.port}/"
        rows.append(("", f"From other machines: {shared}, or any address of this one"))
    rows += [("API docs", f"{url}/api/v1/docs"), ("Admin", f"{url}/admin/")]
    if not Player.objects.filter(is_superuser=True).exists():
        same = ", with the same DATABASE_URL" if env.text("DATABASE_URL") else ""
        rows.append(("", f"To make an admin account{same}: {_golf()} manage createsuperuser"))
    rows.append(("Data", database.describe()))
    if Hold.objects.exists():
        rows.append(("", "This is a restored copy, which sends no webhooks, mail or pushes."))
        rows.append(("", f"If it is the live site: {_golf()} manage go_live"))
    table = "\n".join(f"  {label:<10}{text}" for label, text in rows)
    return f"\nDaily Golf is running. Ctrl-C stops it.\n\n{table}\n"


def _url(address: Address) -> str:
    name, https = address.name, settings.SECURE_SSL_REDIRECT
    named = [host.lstrip(".") for host in settings.ALLOWED_HOSTS if host != "*"]
    if named and (https or not validate_host(name, settings.ALLOWED_HOSTS)):
        name = named[0]
    return f"https://{name}" if https else f"http://{name}:{address.port}"


def _golf() -> str:
    """This very program on this very data, as it would be typed in this folder."""
    script, on_path = Path(sysconfig.get_path("scripts"), "golf"), shutil.which("golf")
    if not script.exists():
        command = [sys.executable, "-P", "-m", "ops"]
    elif on_path and script.samefile(on_path):
        command = ["golf"]
    elif script.parent.is_relative_to(Path.cwd()) and script.parent != Path.cwd():
        command = [os.path.relpath(script)]
    else:
        command = [str(script)]
    if env.text("GOLF_DATA_DIR") and not env.text("DATABASE_URL"):
        return f"GOLF_DATA_DIR={shlex.quote(str(env.data_dir()))} {shlex.join(command)}"
    return shlex.join(command)
