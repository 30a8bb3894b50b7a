from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0005_move_suspicion"),
    ]

    operations = [
        migrations.AddField(
            model_name="signature",
            name="hidden_from",
            field=models.UUIDField(
                help_text="The player whom a report or a suspicion was about.", null=True
            ),
        ),
    ]
