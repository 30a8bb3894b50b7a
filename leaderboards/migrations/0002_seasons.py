import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("golf", "0002_seal"),
        ("leaderboards", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PastMembership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("joined_at", models.DateTimeField()),
                ("left_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Recount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=48)),
                ("due_at", models.DateTimeField()),
                (
                    "place",
                    models.JSONField(
                        default=list, help_text="The last row of the board that is done."
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="entry_has_game_or_round",
        ),
        migrations.AddField(
            model_name="entry",
            name="days",
            field=models.PositiveIntegerField(help_text="In a season, the days played.", null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="month_points",
            field=models.PositiveIntegerField(
                help_text="In a month, the points of every day and not only of the best.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="golf.game",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="entries",
                to="golf.round",
            ),
        ),
        migrations.AlterField(
            model_name="scorecount",
            name="players",
            field=models.IntegerField(),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("game__isnull", False)), fields=["game"], name="entry_game"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("round__isnull", False)), fields=["round"], name="entry_round"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("month_points__isnull", False)),
                fields=["player"],
                name="entry_months",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("days", None), ("game__isnull", False), ("round", None)),
                    models.Q(("days", None), ("game", None), ("round__isnull", False)),
                    models.Q(("days__isnull", False), ("game", None), ("round", None)),
                    _connector="OR",
                ),
                name="entry_has_game_round_or_days",
            ),
        ),
        migrations.AddField(
            model_name="pastmembership",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="past_memberships",
                to="leaderboards.club",
            ),
        ),
        migrations.AddField(
            model_name="pastmembership",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="past_memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
