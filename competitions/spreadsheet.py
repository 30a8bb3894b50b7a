"""The standings as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import re

from competitions import cards
from competitions.results import Results
from competitions.showing import days_of

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
#: What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_READ_AS_TEXT = re.compile(
    rf"[=+\-@'].*|true|false|(?=.*\d)([\d\s.-]|e|[ap]m?|{MONTH})+", re.IGNORECASE
)


def standings_as_csv(results: Results) -> bytes:
    """It starts with a byte-order mark, without which Excel does not read it as UTF-8."""
    days, scored = days_of(results), results.cards_of([row.player for row in results.standings])
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "player", "score", "handicap", *days])
    for rank, player, score in results.standings:
        points = cards.points_on(scored.get(player.id, b"")).ljust(len(days), b"\0")
        by_day = (earned or "" for earned in points)
        writer.writerow([rank, _as_text(player.username), score, player.handicap, *by_day])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    return f"'{name}" if NOT_READ_AS_TEXT.fullmatch(name) else name
