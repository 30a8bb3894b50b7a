from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from competitions import audit as competitions
from daily import audit as holes
from golf.coaching import audit as handicaps
from leaderboards.audit.players import Audit
from matches import audit as matches
from training import audit as puzzles


class Command(BaseCommand):
    help = (
        "Replay every stored game and compare the scores, round totals, entries, counts, "
        "match results, ratings, handicaps and knock-outs' ties. Exits 1 if any differ. "
        "Safe to run during play."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild",
            action="store_true",
            help="Put each difference right from the games. One that does not replay is voided.",
        )

    def handle(self, *args: Any, rebuild: bool, **options: Any) -> None:
        audit, found = Audit(rebuild=rebuild), 0
        # The holes come first, because which of them are voided decides the seasons.
        # Matches and handicaps come last, because they follow from the games.
        for difference in chain(
            holes.differences(rebuild=rebuild),
            audit.differences(),
            holes.unfair_medals(rebuild=rebuild),
            matches.differences(rebuild=rebuild),
            handicaps.differences(rebuild=rebuild),
            competitions.differences(rebuild=rebuild),
            puzzles.differences(rebuild=rebuild),
        ):
            self.stdout.write(difference)
            found += 1
        checked = ", ".join(f"{name} {number:,}" for name, number in audit.checked.items())
        self.stdout.write(f"Checked: {checked}.")
        differences = f"{found:,} difference{'' if found == 1 else 's'}"
        if found and not rebuild:
            raise CommandError(f"Found {differences}. `golf manage audit --rebuild` repairs them.")
        self.stdout.write(f"Repaired {differences}." if found else "No differences.")
