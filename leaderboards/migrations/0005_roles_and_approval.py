import django.db.models.deletion
import django.utils.timezone
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def appoint_owners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now, a club belonged to its longest-standing member."""
    places = apps.get_model("leaderboards", "Membership").objects
    oldest = places.order_by().values("club").annotate(first=models.Min("pk")).values("first")
    places.filter(pk__in=oldest).update(role="owner")


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0004_suspicion"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="JoinRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("removed_before", models.BooleanField(default=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="club",
            name="approval",
            field=models.BooleanField(
                default=False, help_text="Those who join wait to be admitted."
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="appointed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="membership",
            name="role",
            field=models.CharField(
                choices=[("owner", "Owner"), ("organiser", "Organiser"), ("member", "Member")],
                default="member",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="pastmembership",
            name="ending",
            field=models.CharField(
                choices=[("left", "Left"), ("removed", "Removed"), ("struck_off", "Struck Off")],
                default="left",
                max_length=16,
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("role", "owner")), fields=("club",), name="one_owner"
            ),
        ),
        migrations.AddField(
            model_name="joinrequest",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="requests",
                to="leaderboards.club",
            ),
        ),
        migrations.AddField(
            model_name="joinrequest",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="join_requests",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="joinrequest",
            constraint=models.UniqueConstraint(fields=("club", "player"), name="one_join_request"),
        ),
        migrations.RunPython(appoint_owners),
    ]
