from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboards", "0005_roles_and_approval"),
    ]

    operations = [
        migrations.AddField(
            model_name="suspicion",
            name="of_peeking",
            field=models.BooleanField(
                default=False,
                help_text="It is from when a Medal had one stock, which could be learned.",
            ),
        ),
    ]
