"""The calendar's holes become rows of `golf.Hole`, with the same ids, and games point to them."""

from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

BATCH = 20_000


def move_holes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    hole, connection = apps.get_model("golf", "Hole"), schema_editor.connection
    seals = apps.get_model("golf", "Seal").objects.filter(opens_at__isnull=False)
    opened = dict(seals.values_list("name", "opened_at"))
    hole.objects.bulk_create(
        (
            hole(**row, revealed_at=opened.get(f"{row['mode']}:{row['date']}"))
            for row in apps.get_model("daily", "Hole").objects.values()
        ),
        batch_size=500,
    )
    for statement in connection.ops.sequence_reset_sql(no_style(), [hole]):
        schema_editor.execute(statement)

    its_hole = hole.objects.filter(mode=OuterRef("mode"), date=OuterRef("date")).values("pk")
    games = rest = apps.get_model("golf", "Game").objects.order_by("pk")
    while True:
        last = rest.values_list("pk", flat=True)[BATCH : BATCH + 1].first()
        batch = rest.filter(pk__lte=last) if last else rest
        batch.filter(date__isnull=False).update(hole=Subquery(its_hole))
        if last is None:
            break
        rest = games.filter(pk__gt=last)
    connection.check_constraints()  # PostgreSQL alters no table while checks are pending.


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_seal_holes"), ("golf", "0004_hole")]

    operations = [
        migrations.RunPython(move_holes),
        migrations.DeleteModel("Hole"),
        migrations.CreateModel(
            name="Hole",
            fields=[],
            options={
                "permissions": [
                    ("view_future_hole", "Can see holes that are not yet final"),
                    ("void_hole", "Can void and restore a hole"),
                ],
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("golf.hole",),
        ),
    ]
