"""What staff can do to scores, players and boards. Each takes effect at once."""

from collections.abc import Sequence

from django.db import IntegrityError, transaction

from accounts import players
from accounts.errors import NameTaken
from accounts.models import Player
from golf.coaching import handicaps
from golf.models import Game, Round
from leaderboards import ranking
from leaderboards.models import Withdrawal
from leaderboards.recounting import ask_for_recount


def set_voided(attempt: Game | Round, voided: bool) -> None:
    """Void a score, so that the player's next best takes its place, or restore it."""
    set_all_voided([attempt], voided)


@transaction.atomic
def set_all_voided(attempts: Sequence[Game | Round], voided: bool) -> None:
    """For several scores of one player in one mode.

    Their counts change together. Changed one score after another in the same transaction, they
    would be locked out of order, and could deadlock with a submission.
    """
    assert attempts[0].player is not None  # A bot is on no board.
    player = players.lock(attempts[0].player)
    for attempt in attempts:
        attempt.voided = voided
        attempt.save(update_fields=["voided"])
    ranking.rebuild_entries(player, attempts[0].mode)
    handicaps.refresh([player.pk])


def rename(player: Player, username: str) -> None:
    """Unlike a player's own change of name, this works on a banned account."""
    try:
        with transaction.atomic():
            locked = players.lock(player)
            locked.username = username
            locked.save(update_fields=["username"])
    except IntegrityError:
        raise NameTaken from None


@transaction.atomic
def set_withdrawn(board: str, withdrawn: bool) -> None:
    """Hide a hole's board at once and take its day out of the seasons, or undo that."""
    if withdrawn:
        Withdrawal.objects.get_or_create(board=board)
    else:
        Withdrawal.objects.filter(board=board).delete()
    ask_for_recount(board)
