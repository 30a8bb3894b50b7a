from django.db import migrations, models

import golf.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Hole",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("mode", models.CharField(max_length=32)),
                ("date", models.DateField()),
                ("number", models.IntegerField()),
                ("opens_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField(help_text="The last moment to start a game.")),
                ("final_at", models.DateTimeField(help_text="The last moment to submit one.")),
                ("deal", golf.models.DealField()),
                ("layout", models.CharField(db_index=True, editable=False, max_length=35)),
                ("best_score", models.SmallIntegerField()),
                ("solution", models.CharField(max_length=51)),
                ("voided", models.BooleanField(default=False)),
            ],
            options={
                "permissions": [
                    ("view_future_hole", "Can see holes that are not yet final"),
                    ("void_hole", "Can void and restore a hole"),
                ],
                "indexes": [models.Index(fields=["mode", "closes_at"], name="hole_by_time")],
                "constraints": [
                    models.UniqueConstraint(fields=("mode", "date"), name="one_hole_per_day"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("closes_at__lte", models.F("final_at")),
                            ("opens_at__lt", models.F("closes_at")),
                        ),
                        name="hole_times_in_order",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("best_score__lte", 0)), name="hole_is_winnable"
                    ),
                ],
            },
        ),
    ]
