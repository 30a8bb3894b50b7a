"""Every table that points at a player is exported and deleted, so a new one cannot be forgotten."""

from datetime import date, timedelta

import pytest
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction
from django.db.models import CASCADE
from django.utils import timezone

from accounts.models import Pairing, Player
from community.models import Report
from golf.models import Analysis, Game, Handicap, Review
from leaderboards.models import Suspicion
from matches.models import Match, Seat
from profiles.export.sections import sections_of
from profiles.export.serializers import ExportSerializer
from profiles.export.writing import json_parts
from staff.models import Signature
from tests.matches.players import Golfer, beat
from tests.support.deals import CLEAR
from tests.support.puzzles import stock_puzzle
from tests.support.seasons import club_of
from training.models import Puzzle

NOT_EXPORTED = {
    "accounts.Player_groups.player": "Staff rights are the operator's.",
    "accounts.Player_user_permissions.player": "Staff rights are the operator's.",
    "admin.LogEntry.user": "The admin's history is about other people.",
    "community.Report.player": "Others' reports would give away who made them.",
    "leaderboards.Suspicion.player": "It is the detector's working, from exported analyses.",
    "golf.Handicap.player": "It is a copy of what the statistics work out from the analyses.",
}


def paths_to_player():
    """Each table that points at a player, or at a game or round of theirs, with that lookup."""
    for model in apps.get_models(include_auto_created=True):
        for field in model._meta.concrete_fields:
            if field.related_model is Player:
                yield model, field.name
            elif field.related_model is Game and field.remote_field.on_delete is CASCADE:
                yield model, f"{field.name}__player"


@pytest.fixture
def ana(hole, clock):
    """A player with a row in every such table. A new table needs its row here."""
    clock.move_to(hole.opens_at, tick=False)
    ana, ben = Golfer("Ana"), Golfer("Ben")
    player, game = ana.player, ana.play(CLEAR)
    Analysis.objects.create(game_id=game["id"], version=1, expected=4, given_away=1, luck=-5)
    own = {"game_id": game["id"], "move_index": 0, "stored": stock_puzzle().stored}
    player.drills.create(puzzle=Puzzle.objects.create(theme="counting", **own))
    Handicap.objects.create(player=player, value=3)
    days = {"first_day": hole.date, "last_day": hole.date, "flagged_at": timezone.now()}
    Suspicion.objects.create(player=player, evidence=15, holes=5, **days)
    ana.start("/rounds", mode="round_standard")
    player.reminders.create(token=player.tokens.get(), hour=18, due_at=timezone.now())
    cup = club_of(ana).competitions.create(
        name="Cup", format="knockout", first_day=date.max, days=1
    )
    cup.entrants.create(player=player)
    club_of(ben).requests.create(player=player)
    ana.delete(f"/clubs/{club_of(ben, ana).pk}/members/me")
    beat(ana, ben)
    Review.objects.create(game=player.games.get(mode="match"), best_strokes=0, attainable=[0])
    player.match_admissions.create(match_id=ana.create()["id"], admitted=True)
    for reporter, reported in ((player, ben.player), (ben.player, player)):
        Report.objects.create(reporter=reporter, player=reported, reason="name")
    Pairing.objects.create(
        player=player, scope="read", expires_at=timezone.now() + timedelta(minutes=5)
    )
    player.groups.add(Group.objects.create(name="Greenkeepers"))
    player.user_permissions.add(Permission.objects.first())
    LogEntry.objects.log_actions(player.pk, [hole], ADDITION)
    return ana


def export_of(player):
    return b"".join(json_parts(ExportSerializer(), sections_of(player)))


def test_every_table_is_in_the_export(ana):
    """Taking a table's rows away must change it."""
    whole = export_of(ana.player)
    assert export_of(ana.player) == whole
    forgotten = set()
    for model, lookup in paths_to_player():
        rows, link = model.objects.filter(**{lookup: ana.player}), f"{model._meta.label}.{lookup}"
        assert rows.exists(), f"Give the fixture's player a row in {link}."
        with transaction.atomic():
            if model is Game:
                Seat.games.through.objects.filter(game__in=rows).delete()
            if model is Match:  # A seat never points at a match that is gone.
                rows.update(host=None)
            else:
                rows._raw_delete(connection.alias)  # This table alone, with no cascade.
            if export_of(ana.player) == whole:
                forgotten.add(link)
            transaction.set_rollback(True)
    assert forgotten == NOT_EXPORTED.keys()


def test_no_table_remembers_a_deleted_player(ana):
    games = list(ana.player.games.values_list("pk", flat=True))
    assert ana.delete("/me").status_code == 204
    connection.check_constraints()
    for model in apps.get_models(include_auto_created=True):
        stored = str(list(model.objects.values_list()))
        traces = [ana.player.pk, *games]
        if model is not Signature:  # The admin's history keeps the name that signed each change.
            traces.append("'Ana'")
        assert [trace for trace in traces if str(trace) in stored] == [], model
