import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        default="Daily Golf",
                        help_text="Shown on every page and in mail.",
                        max_length=30,
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="An email address or the URL of a page, where players can reach you.",
                        max_length=200,
                    ),
                ),
                (
                    "announcement",
                    models.CharField(
                        blank=True, help_text="Leave it empty to take it down.", max_length=280
                    ),
                ),
                ("privacy", models.TextField(blank=True, max_length=20000)),
                ("terms", models.TextField(blank=True, max_length=20000)),
                (
                    "invitation_only",
                    models.BooleanField(
                        default=False,
                        help_text="This includes guests. Everyone who already plays can go on.",
                        verbose_name="new players need a club's invitation",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "default_permissions": ("change",),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("id", 1)), name="one_row_of_settings"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("name", "Name"), ("cheating", "Cheating")], max_length=16
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=500)),
                (
                    "reported_name",
                    models.TextField(help_text="The player's name when they were reported."),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        condition=models.Q(("closed_at", None)),
                        fields=["created_at"],
                        name="open_reports",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("reporter", "player", "reason"), name="one_report_per_reason"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("reporter", models.F("player")), _negated=True),
                        name="nobody_reports_self",
                    ),
                ],
            },
        ),
    ]
