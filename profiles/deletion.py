"""Removing accounts."""

from contextlib import suppress
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import CASCADE, SET_NULL, Exists, ManyToOneRel, OuterRef, QuerySet
from django.utils import timezone

from accounts import players
from accounts.models import Player
from api.errors import PlayerGone
from golf.models import Game
from leaderboards import ranking
from leaderboards.clubs import membership
from matches import departures

IDLE_GUEST_AGE = timedelta(days=30)
GUESTS_AT_ONCE = 200


@transaction.atomic
def delete_account(player: Player) -> None:
    """The boards close up at once, and the player's clubs pass to their other members."""
    player = players.lock(player)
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
    """Delete month-old guests who never made a move, unless they run a club."""
    removed = 0
    remaining = idle = _idle_guests().order_by("joined_at", "pk")
    # Each batch is read whole. An open cursor holds a snapshot, from which SQLite cannot write.
    while guests := list(remaining[:GUESTS_AT_ONCE]):
        removed += sum(map(_remove_if_idle, guests))
        last = guests[-1]
        later = idle.filter(joined_at__gte=last.joined_at)
        remaining = later.exclude(joined_at=last.joined_at, pk__lte=last.pk)
    return removed


def _remove_if_idle(guest: Player) -> bool:
    with suppress(PlayerGone), transaction.atomic():
        players.lock(guest)
        idle = _idle_guests().filter(pk=guest.pk).exists()  # They may have just come back.
        if idle and not membership.runs_a_club(guest):
            delete_account(guest)
            return True
    return False


def _idle_guests() -> QuerySet[Player]:
    played = Game.objects.filter(player=OuterRef("pk")).exclude(version=0)
    return Player.objects.filter(
        ~Exists(played), guest=True, joined_at__lt=timezone.now() - IDLE_GUEST_AGE
    )
