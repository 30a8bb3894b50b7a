from typing import Any

from django.core.management.commands import migrate

from ops.upgrading import finish_upgrade


class Command(migrate.Command):
    help = "Bring the database up to this version: its tables, its figures and its groups of staff."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        if not any(options[flag] for flag in ("check_unapplied", "plan", "prune", "fake")):
            finish_upgrade()
