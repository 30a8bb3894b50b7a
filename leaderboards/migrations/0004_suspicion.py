import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_history(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The admin's history finds a case's rulings by its content type."""
    types = apps.get_model("contenttypes", "ContentType").objects
    types.filter(app_label="staff", model="suspicion").update(app_label="leaderboards")


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("leaderboards", "0003_fill_seasons"),
        ("staff", "0005_move_suspicion"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Suspicion",
                    fields=[
                        (
                            "player",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                serialize=False,
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("evidence", models.FloatField()),
                        ("holes", models.PositiveSmallIntegerField()),
                        ("first_day", models.DateField()),
                        ("last_day", models.DateField()),
                        ("flagged_at", models.DateTimeField(db_index=True)),
                        ("closed_at", models.DateTimeField(null=True)),
                        (
                            "judged_through",
                            models.DateField(
                                help_text="The last day that staff have ruled on.", null=True
                            ),
                        ),
                    ],
                    options={"verbose_name": "suspect", "default_permissions": ()},
                )
            ]
        ),
        migrations.RunPython(keep_history),
    ]
