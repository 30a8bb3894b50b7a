"""One row for every hole that people share. `daily` and `matches` then move theirs into it."""

from django.conf import settings
from django.db import migrations, models
from django.db.models import F, Q

import golf.fields


class Migration(migrations.Migration):
    dependencies = [
        ("golf", "0003_analysis"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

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
                ("number", models.IntegerField(help_text="In the calendar, or in its match.")),
                ("deal", golf.fields.DealField()),
                ("layout", models.CharField(db_index=True, editable=False, max_length=35)),
                ("opens_at", models.DateTimeField()),
                ("revealed_at", models.DateTimeField(null=True)),
                ("voided", models.BooleanField(default=False)),
                ("date", models.DateField(null=True)),
                (
                    "closes_at",
                    models.DateTimeField(help_text="The last moment to start a game.", null=True),
                ),
                (
                    "final_at",
                    models.DateTimeField(help_text="The last moment to submit one.", null=True),
                ),
                ("best_score", models.SmallIntegerField(null=True)),
                ("solution", models.CharField(blank=True, max_length=51)),
                (
                    "turned",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Cards turned for everyone."
                    ),
                ),
                (
                    "cut_short",
                    models.BooleanField(default=False, help_text="A concession ended it."),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["mode", "closes_at"], name="hole_by_closing"),
                    models.Index(fields=["date"], name="hole_by_date"),
                    models.Index(
                        fields=["final_at"], condition=Q(revealed_at=None), name="secret_holes"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=["mode", "date"], name="one_hole_a_day"),
                    models.CheckConstraint(
                        condition=Q(date=None)
                        | Q(
                            closes_at__isnull=False,
                            final_at__isnull=False,
                            best_score__isnull=False,
                        ),
                        name="dated_hole_is_whole",
                    ),
                    models.CheckConstraint(
                        condition=Q(opens_at__lt=F("closes_at"), closes_at__lte=F("final_at")),
                        name="hole_opens_closes_and_is_final",
                    ),
                    models.CheckConstraint(
                        condition=Q(best_score__lte=0), name="hole_can_be_cleared"
                    ),
                ],
            },
        ),
        migrations.RemoveConstraint("game", "one_game_per_round_hole"),
        migrations.RenameField("game", "hole", "number"),
        migrations.AlterField(
            "game",
            "number",
            models.PositiveSmallIntegerField(
                blank=True, help_text="Which hole of its round or match it is.", null=True
            ),
        ),
        migrations.AlterField(
            "game",
            "player",
            models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=models.CASCADE,
                related_name="games",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            "round",
            "player",
            models.ForeignKey(
                db_index=False,
                on_delete=models.CASCADE,
                related_name="rounds",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField("game", "bot", models.CharField(max_length=16, null=True)),
        migrations.AddField(
            "game",
            "hole",
            models.ForeignKey(
                db_index=False,
                help_text="None if the deal is the player's own.",
                null=True,
                on_delete=models.PROTECT,
                related_name="games",
                to="golf.hole",
            ),
        ),
        migrations.AddConstraint(
            "game",
            models.UniqueConstraint(
                condition=Q(round__isnull=False),
                fields=("round", "number"),
                name="one_game_per_round_hole",
            ),
        ),
    ]
