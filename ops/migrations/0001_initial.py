from typing import Any

from django.db import migrations, models

# What version 1.1 offered to groups of staff. Version 1.0 offered those of them that it had.
OFFERED = {
    "accounts.ban_player",
    "accounts.change_player",
    "accounts.delete_player",
    "accounts.reset_password",
    "accounts.view_player",
    "admin.view_logentry",
    "community.change_sitesettings",
    "daily.add_hole",
    "daily.change_hole",
    "daily.delete_hole",
    "daily.view_future_hole",
    "daily.view_hole",
    "daily.void_hole",
    "golf.view_game",
    "golf.view_round",
    "golf.void_game",
    "golf.void_round",
    "leaderboards.change_club",
    "leaderboards.delete_club",
    "leaderboards.view_club",
    "leaderboards.view_entry",
    "matches.view_match",
    "matches.void_match",
    "notifications.delete_webhook",
    "notifications.view_message",
    "notifications.view_webhook",
}


def note_the_rights_offered(apps: Any, schema_editor: Any) -> None:
    """Django makes a version's new permissions only after all its migrations have run."""
    permissions = apps.get_model("auth", "Permission").objects
    names = map(".".join, permissions.values_list("content_type__app_label", "codename"))
    apps.get_model("ops", "Upgrade").objects.create(
        code="before 1.2", rights=sorted(OFFERED.intersection(names))
    )


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.CreateModel(
            name="Upgrade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.TextField(help_text="The version, and how many migrations it has."),
                ),
                (
                    "rights",
                    models.JSONField(
                        help_text="The permissions that it offered to groups of staff."
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.RunPython(note_the_rights_offered, migrations.RunPython.noop),
    ]
