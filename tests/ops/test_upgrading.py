import pytest
from django.contrib.auth.models import Group, Permission

from leaderboards.models import Entry
from ops.models import Upgrade
from ops.upgrading import finish_upgrade
from staff.groups import EVERY_RIGHT, USUAL_GROUPS
from tests.support.api import ok
from tests.support.deals import CLEAR

NEW = "matches.void_match"


def as_left_by_an_earlier_version():
    Upgrade.objects.create(code="0.9", rights=sorted(EVERY_RIGHT - {NEW}))


def permission(right):
    app, codename = right.split(".")
    return Permission.objects.get(content_type__app_label=app, codename=codename)


def test_an_upgrade_rebuilds_the_stored_figures_and_an_ordinary_start_does_not(hole, api):
    api.play(CLEAR)
    Entry.objects.update(sort_key=9)
    as_left_by_an_earlier_version()
    finish_upgrade()
    assert ok(api.get("/leaderboards/daily"))["me"]["score"] == 0
    Entry.objects.update(sort_key=9)
    finish_upgrade()
    assert set(Entry.objects.values_list("sort_key", flat=True)) == {9}


@pytest.mark.parametrize(
    ("name", "rights", "gained"),
    [
        ("Moderators", {"accounts.view_player"}, {NEW}),
        ("Marshals", USUAL_GROUPS["Moderators"] - {NEW}, {NEW}),
        ("Readers", {"matches.view_match"}, set()),
        ("Dealers", USUAL_GROUPS["Dealers"], set()),
    ],
)
def test_a_group_gains_the_new_rights_of_its_job_once(db, name, rights, gained):
    group = Group.objects.create(name=name)
    group.permissions.set(map(permission, rights))
    as_left_by_an_earlier_version()
    finish_upgrade()
    assert set(group.permissions.all()) == set(map(permission, rights | gained))

    group.permissions.remove(permission(NEW))
    Upgrade.objects.update(code="1.0")
    finish_upgrade()
    assert set(group.permissions.all()) == set(map(permission, rights))
