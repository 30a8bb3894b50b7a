from django.db import migrations, models

import golf.fields


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0003_holes_move_down"),
    ]

    operations = [
        migrations.CreateModel(
            name="PooledOrder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("example", models.CharField(max_length=104)),
                ("deal", golf.fields.DealField()),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["example", "id"], name="orders_of_medal")],
            },
        ),
    ]
