"""Upgrades a release's data, repeats its requests, and plays on."""

import json
import sys

from django.contrib.auth.models import Group
from django.core.management import call_command

from golf.models import Game
from notifications.models import Hold
from staff.groups import EVERY_RIGHT, USUAL_GROUPS
from tests.release.playing_on import play_on
from tests.support.api import Api

GRANTS = """
    SELECT auth_group.name, codename FROM auth_group_permissions
    JOIN auth_group ON auth_group.id = group_id
    JOIN auth_permission ON auth_permission.id = permission_id
"""


def upgrade_and_ask_again(release, source, clock):
    if source == "backup":
        call_command("restore", str(release.backup), verbosity=0)
    else:
        call_command("migrate", verbosity=0)
    call_command("audit", stdout=sys.stderr)
    # The upgrade's own rebuild would set aside a game that a migration had spoilt.
    assert not Game.objects.filter(damaged=True).exists()
    assert Hold.objects.exists() == (source == "backup")
    check_the_groups(release)

    callers = {name: Api(token=token) for name, token in release.recorded["tokens"].items()}
    answers = []
    for question in release.recorded["answers"]:
        response = callers.get(question["as"], Api()).get(question["path"])
        answers.append({"status": response.status_code, "body": json.loads(response.getvalue())})

    play_on(release, callers, clock)
    call_command("audit", stdout=sys.stderr)
    return answers


def check_the_groups(release):
    """None has lost a right, the usual ones have gained what is new, and no other has gained."""
    held = {}
    for group in Group.objects.all():
        rows = group.permissions.values_list("content_type__app_label", "codename")
        held[group.name] = set(map(".".join, rows)) & EVERY_RIGHT
    grants = release.query(GRANTS)
    for name, rights in held.items():
        had = {codename for group, codename in grants if group == name}
        has = {right.partition(".")[2] for right in rights}
        assert has >= had if name in USUAL_GROUPS else has == had, name
    if release.name == "release-1":  # Its Moderators had two rights, and matches came after it.
        assert "matches.void_match" in held["Moderators"]
        assert "leaderboards.delete_club" not in held["Moderators"]
    else:
        assert {name: held[name] for name in USUAL_GROUPS} == USUAL_GROUPS
