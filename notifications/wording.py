"""The phrases that messages for a chat share."""

from collections.abc import Sequence
from datetime import date

from django.contrib.humanize.templatetags.humanize import ordinal

MOST_RESULTS_IN_CHAT = 10


def day_name(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B}"


def placings(places: Sequence[tuple[int, str, str]], players: int) -> list[str]:
    lines = [
        f"{ordinal(place)} {name}, {score}" for place, name, score in places[:MOST_RESULTS_IN_CHAT]
    ]
    others = players - len(lines)
    return [*lines, f"and {others} more"] if others else lines


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if abs(number) == 1 else 's'}"
