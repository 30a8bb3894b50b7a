import json
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.utils import timezone

from golf.coaching import analyses, analysis_queue
from golf.models import Analysis
from golf.modes import SEALED_MODES
from leaderboards.models import Suspicion
from staff.suspects import detecting


class Command(BaseCommand):
    help = "Bring the analysis of sealed games up to date, and list the players who are flagged."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="Print an object on each line.")

    def handle(self, *args: Any, **options: Any) -> None:
        analysis_queue.add_missing()
        waiting = Analysis.objects.filter(
            priority__isnull=False, game__mode__in=SEALED_MODES, queued_at__lte=timezone.now()
        )
        while waiting.exists():
            if not analyses.analyse_next():
                time.sleep(0.1)  # A worker has the last of them.
        detecting.screen_final_days()

        suspicions = Suspicion.objects.filter(Suspicion.WAITING).select_related("player")
        for each in suspicions.order_by("-evidence"):
            row = {
                "player": str(each.player_id),
                "username": each.player.username,
                "holes": each.holes,
                "evidence": each.evidence,
                "first_day": str(each.first_day),
                "last_day": str(each.last_day),
            }
            words = "{username}: evidence {evidence:g} in {holes} holes, {first_day} to {last_day}"
            self.stdout.write(json.dumps(row) if options["json"] else words.format_map(row))
        if not suspicions.exists() and not options["json"]:
            self.stdout.write("Nobody is flagged.")
