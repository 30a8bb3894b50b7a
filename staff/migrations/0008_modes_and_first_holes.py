from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0007_hide_cases"),
    ]

    operations = [
        migrations.AddField(
            model_name="daytotals",
            name="games",
            field=models.JSONField(help_text="By mode. Null until it has been counted.", null=True),
        ),
        migrations.AddField(
            model_name="daytotals",
            name="holed_out",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Of those who signed up, how many finished a hole by the next day.",
            ),
        ),
    ]
