from datetime import timedelta
from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.utils import timezone

BACKLOG = 4


def queue_recent_games(apps: Any, schema_editor: Any) -> None:
    """They are analysed again, after all else, for their mistakes. Their figures do not change."""
    games = apps.get_model("golf", "Game").objects
    recent = games.filter(started_at__gte=timezone.now() - timedelta(days=30))
    started = Subquery(games.filter(pk=OuterRef("game")).values("started_at"))
    analyses = apps.get_model("golf", "Analysis").objects.filter(game__in=recent, priority=None)
    analyses.update(priority=BACKLOG, queued_at=started)


class Migration(migrations.Migration):
    dependencies = [("golf", "0007_titles_and_points")]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="mistake_rows",
            field=models.JSONField(
                help_text="Each has an index, a cost, a theme and whether it is a puzzle. None if the game cannot fairly be judged.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="analysis",
            name="waiting_puzzles",
            field=models.JSONField(
                help_text="Each has an index, a cost and a puzzle, until the range takes them.",
                null=True,
            ),
        ),
        migrations.RunPython(queue_recent_games, migrations.RunPython.noop),
    ]
