"""Removing accounts."""

from contextlib import suppress
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import CASCADE, SET_NULL, Exists, ManyToOneRel, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts import guests, players
from accounts.models import Player
from api.errors import PlayerGone
from competitions.departures import settle_before_change
from golf.models import Game
from leaderboards import ranking
from leaderboards.clubs import membership
from leaderboards.models import Membership
from matches import departures
from training.models import Drill

IDLE_GUEST_AGE = timedelta(days=30)
GUESTS_AT_ONCE = 200


@transaction.atomic
def delete_account(player: Player) -> None:
    """The boards close up at once, and the player's clubs pass to their other members."""
    player = players.lock(player)
    settle_before_change(player)
    membership.leave_all(player)
    departures.forget_player(player)
    player = players.lock(player, to_delete=True)
    ranking.remove_entries(player)
    _delete_games(player)
    player.delete()


def _delete_games(player: Player) -> None:
    """Do what Django's cascade would, with a statement for each table.

    The cascade loads every game and names them all in its queries, which for a long record takes
    seconds. Any row that still refers to a game is refused by the database's foreign keys.
    """
    for relation in Game._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            link = relation.field
            rows = link.model._base_manager.filter(**{f"{link.name}__in": player.games.all()})
            if relation.on_delete is CASCADE:
                rows.delete()
            elif relation.on_delete is SET_NULL:
                rows.update(**{link.name: None})
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Game._meta.db_table} WHERE player_id = %s", [player.pk.hex])


def remove_idle_guests() -> int:
    """Delete the guests who never made a move, and have been away for a month."""
    removed = 0
    remaining = idle = _idle_guests().order_by("joined_at", "pk")
    # Each batch is read whole. An open cursor holds a snapshot, from which SQLite cannot write.
    while batch := list(remaining[:GUESTS_AT_ONCE]):
        removed += sum(map(_remove_if_idle, batch))
        last = batch[-1]
        later = idle.filter(joined_at__gte=last.joined_at)
        remaining = later.exclude(joined_at=last.joined_at, pk__lte=last.pk)
    return removed


def _remove_if_idle(guest: Player) -> bool:
    with suppress(PlayerGone), transaction.atomic():
        players.lock(guest)
        if _idle_guests().filter(pk=guest.pk).exists():  # They may have just come back.
            delete_account(guest)
            return True
    return False


def _idle_guests() -> QuerySet[Player]:
    """One who is in a club with others is given as long as any guest has to come back."""
    now = timezone.now()
    played = Game.objects.filter(player=OuterRef("pk")).exclude(version=0)
    practised = Drill.objects.filter(player=OuterRef("pk"), answered__gt=0)
    fellows = Membership.objects.filter(club__memberships__player=OuterRef("pk"))
    has_company = Exists(fellows.exclude(player=OuterRef("pk")))
    away = Q(seen_at=None) | Q(seen_at__lt=now - guests.GONE_AFTER)
    away |= Q(~has_company, seen_at__lt=now - IDLE_GUEST_AGE - guests.VISITS_NOTED_EVERY)
    return Player.objects.filter(
        away, ~Exists(played), ~Exists(practised), guest=True, joined_at__lt=now - IDLE_GUEST_AGE
    )
