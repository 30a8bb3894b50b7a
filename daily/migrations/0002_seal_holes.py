from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def seal_holes(apps: Apps, schema_editor: object) -> None:
    """Give each hole its seal. The seal of a hole that is final is open already."""
    seal, now = apps.get_model("golf", "Seal"), timezone.now()
    holes = apps.get_model("daily", "Hole").objects.values_list(
        "mode", "date", "layout", "final_at"
    )
    seal.objects.bulk_create(
        seal(
            name=f"{mode}:{date}",
            layout=layout,
            opens_at=final_at,
            opened_at=final_at if final_at <= now else None,
        )
        for mode, date, layout, final_at in holes
    )


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial"), ("golf", "0002_seal")]

    operations = [migrations.RunPython(seal_holes, migrations.RunPython.noop)]
