from django.apps.registry import Apps
from django.db import migrations


def sign_history(apps: Apps, schema_editor: object) -> None:
    """The names that staff have now are the best record of who made the earlier changes."""
    signature = apps.get_model("staff", "Signature")
    authors = apps.get_model("admin", "LogEntry").objects.values_list("pk", "user__username")
    signatures = (signature(log_entry_id=pk, name=name) for pk, name in authors)
    signature.objects.bulk_create(signatures, batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("staff", "0001_initial")]

    operations = [migrations.RunPython(sign_history, migrations.RunPython.noop)]
