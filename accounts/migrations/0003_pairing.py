import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_player_seen_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="name",
            field=models.CharField(db_default="A device", max_length=60),
        ),
        migrations.AddField(
            model_name="token",
            name="scope",
            field=models.CharField(
                choices=[("read", "Read"), ("play", "Play"), ("full", "Full")],
                db_default="full",
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("user_code", models.CharField(max_length=8, unique=True)),
                ("name", models.CharField(max_length=60)),
                (
                    "scope",
                    models.CharField(
                        choices=[("read", "Read"), ("play", "Play"), ("full", "Full")], max_length=8
                    ),
                ),
                ("expires_at", models.DateTimeField(db_index=True)),
                ("refused", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("scope", "full"), _negated=True),
                        name="pairing_is_scoped",
                    )
                ],
            },
        ),
    ]
