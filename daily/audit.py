"""The audit's checks on the shared holes: their withdrawn boards, and the Medal's orders."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Count

from daily.models import Hole
from golf.engine import InvalidDeal
from golf.engine.deal import CODE_LENGTH, STOCK_SIZE
from golf.models import Game
from golf.modes import MEDAL
from leaderboards.models import Withdrawal
from leaderboards.moderation import set_all_voided, set_withdrawn


def differences(*, rebuild: bool = False) -> Iterator[str]:
    """A board is withdrawn just when its hole is voided."""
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


def unfair_medals(*, rebuild: bool = False) -> Iterator[str]:
    """No replay can mend a score that was made on the wrong cards, so a rebuild voids it."""
    for hole in Hole.objects.filter(mode=MEDAL.name).order_by("date"):
        for game, reason in _on_wrong_cards(hole).items():
            if rebuild:
                set_all_voided([game], True)
            yield f"Game {game.pk} of the Medal of {hole.date} {reason}."


def _on_wrong_cards(hole: Hole) -> dict[Game, str]:
    try:
        example = hole.deal.code
    except InvalidDeal:
        return {}  # The fault is the hole's, and each game has been replayed on its own deal.
    games = Game.objects.counted(on_voided_holes=True).filter(hole=hole)
    # Before games had their own orders, they all had the hole's.
    own = games.exclude(deal=example)
    layout = example[: CODE_LENGTH - 2 * STOCK_SIZE]
    faults: dict[Game, str] = {}
    for order, _ in own.values_list("deal").annotate(games=Count("pk")).filter(games__gt=1):
        later = own.filter(deal=order).order_by("started_at")[1:]
        faults |= dict.fromkeys(later, "has the order of an earlier game")
    faults |= dict.fromkeys(own.filter(score__lt=hole.best_score), "beats the best score")
    return faults | dict.fromkeys(own.exclude(deal__startswith=layout), "has other columns")
