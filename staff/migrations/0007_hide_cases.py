from typing import Any

from django.db import migrations


def hide_cases(apps: Any, schema_editor: object) -> None:
    """A report that has since been deleted is traced by the name in its log entry."""
    signatures: Any = apps.get_model("staff", "Signature").objects
    reports = apps.get_model("community", "Report").objects
    players = apps.get_model("accounts", "Player").objects
    cases = signatures.filter(log_entry__content_type__model__in=["report", "suspicion"])
    for signature in cases.select_related("log_entry__content_type"):
        entry = signature.log_entry
        if entry.content_type.model == "suspicion":
            signature.hidden_from = entry.object_id
        elif report := reports.filter(pk=entry.object_id).first():
            signature.hidden_from = report.player_id
        else:
            named = players.filter(username=entry.object_repr.partition(" report on ")[2])
            signature.hidden_from = named.values_list("pk", flat=True).first()
        signature.save()


class Migration(migrations.Migration):
    dependencies = [("community", "0001_initial"), ("staff", "0006_hidden_from")]

    operations = [migrations.RunPython(hide_cases, migrations.RunPython.noop)]
