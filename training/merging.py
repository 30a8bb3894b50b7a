"""What becomes of a guest's practice when they sign in to an account."""

from django.db.models import Exists, F, OuterRef, Q, Subquery

from accounts.models import Player


def take_guests_drills(guest: Player, account: Player) -> None:
    """Call this once the games have moved, since an own puzzle goes with its game.

    Where both have met a puzzle, the answers add up, and the account's says when it returns.
    """
    theirs = guest.drills.filter(puzzle=OuterRef("puzzle"))
    account.drills.filter(Exists(theirs)).update(
        answered=F("answered") + Subquery(theirs.values("answered")),
        correct=F("correct") + Subquery(theirs.values("correct")),
    )
    guest.drills.filter(puzzle__in=account.drills.values("puzzle")).delete()
    guest.drills.filter(Q(puzzle__game=None) | Q(puzzle__game__player=account)).update(
        player=account
    )
