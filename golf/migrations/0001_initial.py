import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import golf.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("mode", models.CharField(max_length=32)),
                (
                    "started_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("score", models.IntegerField(blank=True, null=True)),
                ("cleared", models.BooleanField(default=False)),
                (
                    "ranked_on",
                    models.DateField(
                        blank=True,
                        help_text="The day whose boards it counts on, if it counts on any.",
                        null=True,
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                (
                    "damaged",
                    models.BooleanField(
                        default=False,
                        help_text="The audit could not replay it, so only staff see it.",
                    ),
                ),
                ("rules", models.CharField(max_length=32)),
                ("deal", golf.models.DealField()),
                ("moves", models.CharField(blank=True, max_length=51)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "date",
                    models.DateField(blank=True, help_text="The day of a shared hole.", null=True),
                ),
                ("final_at", models.DateTimeField(blank=True, null=True)),
                ("hole", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": ("view", "void"),
            },
        ),
        migrations.CreateModel(
            name="PooledDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", models.CharField(db_index=True, max_length=32)),
                ("deal", golf.models.DealField()),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="golf.game",
                    ),
                ),
                ("best_strokes", models.SmallIntegerField()),
                ("best_moves", models.CharField(max_length=51)),
                ("attainable", models.JSONField()),
                ("lost_at", models.SmallIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("mode", models.CharField(max_length=32)),
                (
                    "started_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("score", models.IntegerField(blank=True, null=True)),
                ("cleared", models.BooleanField(default=False)),
                (
                    "ranked_on",
                    models.DateField(
                        blank=True,
                        help_text="The day whose boards it counts on, if it counts on any.",
                        null=True,
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                (
                    "damaged",
                    models.BooleanField(
                        default=False,
                        help_text="The audit could not replay it, so only staff see it.",
                    ),
                ),
                ("shuffle", models.CharField(max_length=16)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
                "default_permissions": ("view", "void"),
            },
        ),
        migrations.AddField(
            model_name="game",
            name="round",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="games",
                to="golf.round",
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["player", "started_at"], name="round_history"),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("voided", True)), fields=["started_at"], name="round_voided"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("finished_at", None), ("score", None)),
                    models.Q(("finished_at__isnull", False), ("score__isnull", False)),
                    _connector="OR",
                ),
                name="round_scored_when_finished",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "started_at"], name="game_history"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("voided", True)), fields=["started_at"], name="game_voided"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("finished_at", None), ("score", None)),
                    models.Q(("finished_at__isnull", False), ("score__isnull", False)),
                    _connector="OR",
                ),
                name="game_scored_when_finished",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("damaged", False), ("finished_at", None), ("mode", "daily")),
                fields=("player", "date"),
                name="one_unfinished_daily_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("damaged", False), ("mode", "medal")),
                fields=("player", "date"),
                name="one_medal_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("round__isnull", False)),
                fields=("round", "hole"),
                name="one_game_per_round_hole",
            ),
        ),
    ]
