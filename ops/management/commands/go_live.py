from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from daily.models import PooledOrder
from notifications.models import Hold

HELD = (
    "This copy sends no webhooks, mail or pushes. "
    "If it is the live site, run `golf manage go_live`."
)


class Command(BaseCommand):
    help = "Say that this restored copy is the live site, so that it sends what is waiting."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--undo", action="store_true", help="Say that it is only a copy, which sends nothing."
        )

    def handle(self, *args: Any, undo: bool, **options: Any) -> None:
        if undo:
            Hold.objects.get_or_create()
            PooledOrder.objects.all().delete()  # The original may have given them out since.
            self.stdout.write(HELD)
        else:
            Hold.objects.all().delete()
            self.stdout.write("This is the live site. It sends webhooks, mail and pushes.")
