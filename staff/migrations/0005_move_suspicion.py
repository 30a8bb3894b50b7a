from django.db import migrations


class Migration(migrations.Migration):
    """The table passes to `leaderboards`, whose next migration takes it up."""

    dependencies = [("staff", "0004_suspects")]

    operations = [
        migrations.AlterModelTable("Suspicion", "leaderboards_suspicion"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Suspicion")]),
    ]
