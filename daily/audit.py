"""The audit's check on the shared holes: a board is withdrawn just when its hole is voided."""

from collections.abc import Iterator

from django.db import transaction

from daily.models import Hole
from leaderboards.models import Withdrawal
from leaderboards.moderation import set_withdrawn


def differences(*, rebuild: bool = False) -> Iterator[str]:
    withdrawn = set(Withdrawal.objects.values_list("board", flat=True))
    for hole in Hole.objects.only("mode", "date", "voided"):
        if hole.voided != (hole.board in withdrawn):
            yield from _confirm(hole, rebuild)
        withdrawn.discard(hole.board)
    # The boards that are left have no hole. No lock is needed: an opened hole is never deleted.
    for board in sorted(withdrawn):
        if rebuild:
            Withdrawal.objects.filter(board=board).delete()
        yield f"Board {board}: it is withdrawn, and has no hole."


@transaction.atomic
def _confirm(hole: Hole, rebuild: bool) -> list[str]:
    """Look again under the lock that voiding takes."""
    locked = Hole.objects.select_for_update(no_key=True).filter(pk=hole.pk)
    voided = bool(locked.values_list("voided", flat=True).first())
    if voided == Withdrawal.objects.filter(board=hole.board).exists():
        return []
    if rebuild:
        set_withdrawn(hole.board, voided)
    if voided:
        return [f"Board {hole.board}: its hole is voided, and it is not withdrawn."]
    return [f"Board {hole.board}: it is withdrawn, and its hole is not voided."]
