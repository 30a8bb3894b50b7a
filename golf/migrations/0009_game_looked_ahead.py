from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("golf", "0008_mistakes"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="looked_ahead",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its player saw a stock card before its turn.",
            ),
        ),
    ]
