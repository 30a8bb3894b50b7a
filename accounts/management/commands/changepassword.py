import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import Player
from accounts.players import set_password


class Command(changepassword.Command):
    help = "Change a player's password and sign them out everywhere."

    def handle(self, *args: Any, **options: Any) -> str | None:
        report: str | None = super().handle(*args, **options)
        player = Player.objects.get(username=options["username"] or getpass.getuser())
        set_password(player, player.password)
        return report
