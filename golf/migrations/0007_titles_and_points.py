from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("golf", "0006_game_unranked"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="for_points",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="It is practice for a mode scored in points.",
            ),
        ),
        migrations.AddField(
            model_name="hole",
            name="difficulty",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Blank if an earlier release dealt it.",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="hole",
            name="title",
            field=models.CharField(blank=True, db_default="", default="", max_length=60),
        ),
    ]
