"""What a club's owner can do with its webhooks."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException, NotFound, ValidationError

from accounts.models import Player
from api.database import give_back_connection
from languages.catalogues import speaking
from leaderboards.clubs import membership
from notifications import addresses, events, news
from notifications.models import Webhook

MAX_PER_CLUB = 5


class LimitReached(APIException):
    status_code = 409
    default_code = "conflict"


def webhooks_of(owner: Player, club_id: UUID) -> QuerySet[Webhook]:
    return membership.managed_by(owner, club_id, lock=False).webhooks.all()


def owned_by(player: Player) -> list[Webhook]:
    found = Webhook.objects.filter(club__memberships__player=player).order_by("created_at")
    with_members = found.prefetch_related("club__memberships__player")
    return [webhook for webhook in with_members if webhook.club.owner == player]


def add(owner: Player, club_id: UUID, url: str, format: str, site_url: str) -> Webhook:
    """The host is looked up only for an owner, and with no lock held."""
    membership.managed_by(owner, club_id, lock=False)
    give_back_connection()
    try:
        addresses.check_url(url)
    except addresses.BadAddress as refusal:
        raise ValidationError({"url": [str(refusal)]}) from None
    with transaction.atomic():
        club = membership.managed_by(owner, club_id)
        if club.webhooks.count() >= MAX_PER_CLUB:
            raise LimitReached(
                _("A club can have {n} webhooks. Remove one first.").format(n=MAX_PER_CLUB)
            )
        return club.webhooks.create(url=url, format=format, site_url=site_url)


@transaction.atomic
def remove(owner: Player, club_id: UUID, webhook_id: UUID) -> None:
    _lock(owner, club_id, webhook_id).delete()


@transaction.atomic
def test(owner: Player, club_id: UUID, webhook_id: UUID) -> Webhook:
    """Queue a ping, and switch the webhook on again if it was off."""
    webhook = _lock(owner, club_id, webhook_id)
    webhook.disabled_at = None
    webhook.save(update_fields=["disabled_at"])
    with speaking(webhook.club.language):
        ping = events.ping(webhook.club)
    if not news.queue(webhook, ping, timezone.now()):
        raise LimitReached(
            _("That webhook already has {n} messages waiting.").format(n=news.MAX_WAITING)
        )
    return webhook


def _lock(owner: Player, club_id: UUID, webhook_id: UUID) -> Webhook:
    webhooks = membership.managed_by(owner, club_id).webhooks.select_for_update()
    if webhook := webhooks.filter(pk=webhook_id).first():
        return webhook
    raise NotFound(_("The club has no such webhook."))
