from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("staff", "0002_sign_history"),
    ]

    operations = [
        migrations.CreateModel(
            name="DayTotals",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("players", models.PositiveIntegerField(default=0)),
                ("sign_ups", models.PositiveIntegerField(default=0)),
                (
                    "returned",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="Of those who signed up, how many played 7 to 13 days later.",
                    ),
                ),
                ("counted_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
