"""What follows the migrations, so that upgrading is all that an operator has to do.

A new version may count games differently, and may have new permissions. Neither needs a migration
of its own: whatever the audit checks is rebuilt, and the usual groups gain their new rights.
"""

import logging
from importlib.metadata import version
from io import TextIOBase

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts.models import Player
from community.push_key import push_key
from ops.models import Upgrade
from staff.groups import EVERY_RIGHT
from staff.new_rights import give_new_rights

logger = logging.getLogger(__name__)


def finish_upgrade() -> None:
    """It is recorded last, so an upgrade that was cut short is finished at the next start."""
    loader = MigrationLoader(connection)
    if loader.graph.nodes.keys() != loader.applied_migrations.keys():
        return  # The operator has asked for some other version's tables.
    push_key()
    code = f"{version('daily-golf')} with {len(loader.graph.nodes)} migrations"
    last = Upgrade.objects.order_by("pk").last() or Upgrade(rights=[])
    if (last.code, set(last.rights)) == (code, EVERY_RIGHT):
        return
    for group, rights in give_new_rights(offered_before=set(last.rights)):
        logger.warning("The group %s has gained %s.", group, ", ".join(sorted(rights)))
    if Player.objects.exists():
        logger.warning("Checking the stored figures against this version's rules.")
        call_command("audit", rebuild=True, stdout=_Log())
    Upgrade.objects.create(code=code, rights=sorted(EVERY_RIGHT))


class _Log(TextIOBase):
    def write(self, line: str) -> int:
        logger.warning("%s", line.rstrip())
        return len(line)
