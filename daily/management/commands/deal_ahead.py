from typing import Any

from django.core.management.base import BaseCommand

from daily import schedule


class Command(BaseCommand):
    help = "Deal any shared hole that today or the next 14 days lack, as the schedule does."

    def handle(self, *args: Any, **options: Any) -> None:
        schedule.deal_ahead()
        if options["verbosity"]:
            self.stdout.write(f"{schedule.days_dealt_ahead()} days are dealt ahead.")
