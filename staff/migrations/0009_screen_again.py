"""The detector now looks for the hint engine. Its cases so far are of peeking."""

from django.apps.registry import Apps
from django.db import migrations


def begin_afresh(apps: Apps, schema_editor: object) -> None:
    apps.get_model("leaderboards", "Suspicion").objects.update(of_peeking=True)
    apps.get_model("staff", "ScreenedMedal").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0008_modes_and_first_holes"),
        ("leaderboards", "0006_cases_of_peeking"),
    ]

    operations = [migrations.RunPython(begin_afresh, migrations.RunPython.noop)]
