import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management.base import CommandError

from accounts.models import Player
from accounts.players import set_password


class Command(changepassword.Command):
    help = "Change a player's password and sign them out everywhere."

    def handle(self, *args: Any, **options: Any) -> str | None:
        name = options["username"] or getpass.getuser()
        try:
            player = Player.objects.get_by_natural_key(name)
        except Player.DoesNotExist:
            raise CommandError(f"No player is named {name}.") from None
        report: str | None = super().handle(*args, **options | {"username": player.username})
        player.refresh_from_db()
        set_password(player, player.password)
        return report
