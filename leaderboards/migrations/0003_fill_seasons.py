"""Work out the seasons, and the months of the modes with their own deals, from the days' entries.

The rules are written out here as they stood, so that later code cannot change this migration.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count, Q

SHARED_MODES = ("daily", "medal")
PLAYERS_AT_ONCE, ENTRIES_AT_ONCE = 200, 1000
BAND = 50
NEW_BOARDS = Q(board__regex=r":[0-9]{4}-[0-9]{2}$") | Q(board__regex=r"^(daily|medal):(all|.*W)")


def fill_seasons(apps: Apps, schema_editor: object) -> None:
    player, entry = apps.get_model("accounts", "Player"), apps.get_model("leaderboards", "Entry")
    withdrawn = set(
        apps.get_model("leaderboards", "Withdrawal").objects.values_list("board", flat=True)
    )
    remaining = everyone = player.objects.order_by("pk").values_list("pk", flat=True)
    while players := list(remaining[:PLAYERS_AT_ONCE]):
        held = entry.objects.filter(player__gte=players[0], player__lte=players[-1])
        days = [old for old in held if old.board not in withdrawn]
        entry.objects.bulk_create((entry(**new) for new in new_entries(days)), ENTRIES_AT_ONCE)
        remaining = everyone.filter(pk__gt=players[-1])
    count_new_boards(apps)


def new_entries(held: list[Any]) -> Iterator[dict[str, Any]]:
    # The days' entries that each new one is made from, and how many of them count in a total.
    sources: dict[tuple[Any, str, str, int | None], list[Any]] = defaultdict(list)
    for old in held:
        mode, _, label = old.board.partition(":")
        if re.fullmatch(r"\d{4}-\d\d-\d\d", label):
            year, week, _ = date.fromisoformat(label).isocalendar()
            sources[old.player_id, mode, label[:7], 20].append(old)
            if mode in SHARED_MODES:
                sources[old.player_id, mode, f"{year}-W{week:02}", 5].append(old)
                sources[old.player_id, mode, "all", None].append(old)

    for (player_id, mode, label, best_days), days in sources.items():
        whose = {"player_id": player_id, "board": f"{mode}:{label}"}
        if mode in SHARED_MODES:
            points = sorted((max(1, 15 - day.sort_key) for day in days), reverse=True)
            yield whose | {
                "sort_key": -sum(points[:best_days]),
                "achieved_at": max(day.achieved_at for day in days),
                "days": len(days),
                "month_points": sum(points) if best_days == 20 else None,
            }
        else:
            best = min(days, key=lambda day: (day.sort_key, day.achieved_at))
            copied = ("sort_key", "achieved_at", "game_id", "round_id")
            yield whose | {name: getattr(best, name) for name in copied}


def count_new_boards(apps: Apps) -> None:
    count, entry = (apps.get_model("leaderboards", name) for name in ("ScoreCount", "Entry"))
    counts: dict[tuple[str, int], int] = defaultdict(int)
    scores = entry.objects.filter(NEW_BOARDS).values_list("board", "sort_key")
    for board, key, players in scores.annotate(Count("pk")):
        counts[board, key] = players
        if board.endswith(":all"):
            counts[f"{board}/bands", key - key % BAND] += players
    count.objects.bulk_create(
        (count(board=board, sort_key=key, players=n) for (board, key), n in counts.items()),
        ENTRIES_AT_ONCE,
    )


def remove_seasons(apps: Apps, schema_editor: object) -> None:
    for name in ("Entry", "ScoreCount"):
        apps.get_model("leaderboards", name).objects.filter(NEW_BOARDS).delete()


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_seasons")]

    operations = [migrations.RunPython(fill_seasons, remove_seasons)]
