"""Which puzzle a player gets next.

First comes one that is shown and not yet answered, then one that is due to return, then a mistake
from their games, newest first, and then the next in the stock.
"""

from uuid import UUID

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api.errors import Unavailable
from golf.holes import day_at
from training import own
from training.models import Drill, Puzzle

#: How many due puzzles to try, if the first ones are from games that are secret just now.
CANDIDATES = 10

_IN_ORDER = Drill.objects.order_by(
    F("shown_at").asc(nulls_last=True), "-answered", "-due_at", "-puzzle__given_away", "pk"
)
# The ids are random, so a round of the five themes comes in an order that gives none away.
_STOCK = Puzzle.objects.filter(place__isnull=False).order_by("place", "pk")


class NonePrepared(Unavailable):
    default_detail = "More puzzles are being prepared. Try again shortly."
    wait = 3


def next_puzzle(player: Player, theme: str | None = None) -> Puzzle:
    drills = _IN_ORDER.filter(player=player.pk)
    if theme:
        drills = drills.filter(puzzle__theme=theme)
    due = drills.filter(due_at__lte=timezone.now())
    puzzle = _show_first(player, due)
    if not puzzle and own.collect_recent(player):
        puzzle = _show_first(player, due)
    puzzle = puzzle or _show_from_stock(player, theme) or _show_again(player, drills)
    if not puzzle:
        raise NonePrepared
    return puzzle


def puzzle_from(player: Player, game_id: UUID) -> Puzzle:
    """A game's costliest one. If it is not due, it can be tried but the answer does not count."""
    own.collect_from(player, game_id)
    drills = Drill.objects.filter(player=player.pk, puzzle__game=game_id)
    puzzle = _show_first(player, drills.order_by("-puzzle__given_away", "puzzle__move_index"))
    if not puzzle:
        raise NotFound("There is no puzzle from that game.")
    return puzzle


def _show_first(player: Player, drills: QuerySet[Drill]) -> Puzzle | None:
    now = timezone.now()
    for drill in drills.select_related("puzzle")[:CANDIDATES]:
        if own.is_open_to(player, drill.puzzle):
            if not drill.shown_at:
                Drill.objects.filter(pk=drill.pk, shown_at=None, due_at__lte=now).update(
                    shown_at=now
                )
            return drill.puzzle
    return None


def _show_from_stock(player: Player, theme: str | None) -> Puzzle | None:
    stock = _STOCK.filter(theme=theme) if theme else _STOCK
    # One that another request has only just shown is not passed over.
    met = Drill.objects.filter(player=player.pk, puzzle=OuterRef("pk"), shown_at=None)
    if puzzle := stock.filter(~Exists(met)).first():
        now = timezone.now()
        # Two requests at once choose the same puzzle, and one of them stores that.
        Drill.objects.bulk_create(
            [Drill(player=player, puzzle=puzzle, due_at=now, shown_at=now)], ignore_conflicts=True
        )
    return puzzle


def _show_again(player: Player, drills: QuerySet[Drill]) -> Puzzle | None:
    """For a player who has been through the whole stock: the one that they learnt longest ago."""
    now = timezone.now()
    learnt = drills.filter(due_at=None, answered_on__lt=day_at(now), puzzle__game=None)
    if drill := learnt.select_related("puzzle").order_by("answered_on", "pk").first():
        Drill.objects.filter(pk=drill.pk, due_at=None).update(due_at=now, shown_at=now)
    return drill.puzzle if drill else None
