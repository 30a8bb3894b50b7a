"""After an upgrade, groups of staff gain the new rights that belong to their job."""

from collections.abc import Iterator

from django.contrib.auth.models import Group, Permission

from staff.groups import USUAL_GROUPS


def give_new_rights(offered_before: set[str]) -> Iterator[tuple[Group, set[str]]]:
    """A group has a usual group's job if it has its name, or had all of its rights.

    A right that was on offer before is never given, so one that was withheld stays withheld.
    """
    permissions = {
        f"{permission.content_type.app_label}.{permission.codename}": permission
        for permission in Permission.objects.select_related("content_type")
    }
    for group in Group.objects.prefetch_related("permissions"):
        held = {name for name, right in permissions.items() if right in group.permissions.all()}
        gained: set[str] = set()
        for name, usual in USUAL_GROUPS.items():
            older = usual & offered_before
            if group.name == name or (older and older <= held):
                gained |= usual - offered_before - held
        if gained:
            group.permissions.add(*(permissions[name] for name in gained))
            yield group, gained
