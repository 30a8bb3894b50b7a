"""What a seal and a game's `final_at` said is now in the hole's row."""

from statistics import fmean

from django.apps.registry import Apps
from django.db import migrations, models


def leave_voided_holes_out_of_handicaps(apps: Apps, schema_editor: object) -> None:
    games, handicaps = (apps.get_model("golf", name).objects for name in ("Game", "Handicap"))
    counted = games.filter(
        mode__in=["medal", "match"],
        voided=False,
        damaged=False,
        hole__voided=False,
        analysis__given_away__isnull=False,
    ).order_by("-started_at")
    concerned = games.filter(mode="medal", hole__voided=True).values("player")
    for player in list(handicaps.filter(player__in=concerned).values_list("player", flat=True)):
        if last := counted.filter(player=player).values_list("analysis__given_away", flat=True)[
            :20
        ]:
            handicaps.filter(player=player).update(value=round(fmean(last), 2))
        else:
            handicaps.filter(player=player).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("golf", "0004_hole"),
        ("daily", "0003_holes_move_down"),
        ("matches", "0004_holes_and_games"),
    ]

    operations = [
        migrations.DeleteModel("Seal"),
        migrations.RemoveField("game", "final_at"),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=models.Q(hole__isnull=False), fields=["hole"], name="games_of_hole"
            ),
        ),
        migrations.RunPython(leave_voided_holes_out_of_handicaps),
    ]
