"""Players' reports of a bad name or a cheat."""

from uuid import UUID

from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound, ValidationError

from accounts.models import Player
from community.models import Report

NO_SUCH_PLAYER = gettext_lazy("There is no such player.")


def report(reporter: Player, player_id: UUID, reason: str, note: str = "") -> tuple[Report, bool]:
    """The reporter's one open report of that player for that reason, and whether it is new."""
    player = Player.objects.filter(pk=player_id, banned=False).first()
    if player is None:
        raise NotFound(NO_SUCH_PLAYER)
    if player == reporter:
        raise ValidationError({"non_field_errors": [_("You cannot report yourself.")]})
    details = {"note": note, "reported_name": player.username}
    try:
        return reporter.reports_made.get_or_create(
            player=player, reason=reason, closed_at=None, defaults=details
        )
    except IntegrityError:  # One of the two accounts has just been deleted.
        raise NotFound(NO_SUCH_PLAYER) from None


def close(reports: QuerySet[Report]) -> None:
    reports.filter(closed_at=None).update(closed_at=timezone.now())
