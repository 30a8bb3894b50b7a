"""Ratings move from a table of their own to the board `match:all`, and are counted there."""

from collections import Counter

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Count

BOARD, BANDS, BAND = "match:all", "match:all/bands", 50

# A banned player is on no board. Their rating comes back from the ledger if the ban is lifted.
MOVE = f"""
    INSERT INTO leaderboards_entry (board, player_id, sort_key, achieved_at, days)
    SELECT '{BOARD}', player_id, -value - 1, changed_at, played
    FROM matches_rating JOIN accounts_player ON accounts_player.id = player_id
    WHERE NOT banned
"""
MOVE_BACK = (
    f"""
    INSERT INTO matches_rating (player_id, value, changed_at, played)
    SELECT player_id, -sort_key - 1, achieved_at, days
    FROM leaderboards_entry WHERE board = '{BOARD}'
    """,
    f"DELETE FROM leaderboards_entry WHERE board = '{BOARD}'",
    f"DELETE FROM leaderboards_scorecount WHERE board IN ('{BOARD}', '{BANDS}')",
)


def count_ratings(apps: Apps, schema_editor: object) -> None:
    ratings = apps.get_model("leaderboards", "Entry").objects.filter(board=BOARD)
    counts: Counter[tuple[str, int]] = Counter()
    for key, players in ratings.values_list("sort_key").annotate(Count("pk")):
        counts[BOARD, key] += players
        counts[BANDS, key - key % BAND] += players
    ScoreCount = apps.get_model("leaderboards", "ScoreCount")
    ScoreCount.objects.bulk_create(
        ScoreCount(board=board, sort_key=key, players=players)
        for (board, key), players in counts.items()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0003_fill_seasons"),
        ("matches", "0002_changed_and_watched"),
    ]

    operations = [
        migrations.RunSQL(MOVE, MOVE_BACK),
        migrations.RunPython(count_ratings, migrations.RunPython.noop),
        migrations.DeleteModel(name="Rating"),
    ]
