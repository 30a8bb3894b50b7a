import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="seen_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, editable=False, null=True
            ),
        ),
        migrations.RunSQL(
            "UPDATE accounts_player SET seen_at = NULL WHERE guest AND NOT EXISTS"
            " (SELECT 1 FROM accounts_token WHERE player_id = accounts_player.id)",
            migrations.RunSQL.noop,
        ),
    ]
