"""Which puzzle a player gets next.

First comes one that is shown and not yet answered, then one that is due to return, then a mistake
from their games, newest first, and then the next in the stock.
"""

from collections.abc import Iterable
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api.errors import Unavailable
from golf.holes import day_at
from training import own, sql
from training.models import Drill, Puzzle

#: How many due puzzles to try, if the first ones are from games that are secret just now.
CANDIDATES = 10


class NonePrepared(Unavailable):
    default_detail = gettext_lazy("More puzzles are being prepared. Try again shortly.")
    wait = 3


def next_puzzle(player: Player, theme: str = "") -> Puzzle:
    # Read first. Mistakes that another request collects meanwhile are then found in one of the two.
    waiting = own.waiting_for(player)
    puzzle = _show_due(player, theme)
    if not puzzle and waiting:
        own.collect(player, waiting)
        puzzle = _show_due(player, theme)
    puzzle = puzzle or _show_from_stock(player, theme) or _show_again(player, theme)
    if not puzzle:
        raise NonePrepared
    return puzzle


def puzzle_from(player: Player, game_id: UUID) -> Puzzle:
    """A game's costliest one. If it is not due, it can be tried but the answer does not count."""
    own.collect(player, sql.waiting_in(player.pk, game_id))
    if puzzle := _show_first(player, sql.from_game(player.pk, game_id)):
        return puzzle
    raise NotFound(_("There is no puzzle from that game."))


def _show_due(player: Player, theme: str) -> Puzzle | None:
    return _show_first(player, sql.due(player.pk, theme, timezone.now(), CANDIDATES))


def _show_first(player: Player, drills: Iterable[Drill]) -> Puzzle | None:
    for drill in drills:
        if own.is_open_to(player, drill.puzzle):
            if not drill.shown_at:
                sql.show_if_due(drill, timezone.now())
            return drill.puzzle
    return None


def _show_from_stock(player: Player, theme: str) -> Puzzle | None:
    if puzzle := sql.next_in_stock(player.pk, theme):
        sql.show_new(player.pk, puzzle.pk, timezone.now())
    return puzzle


def _show_again(player: Player, theme: str) -> Puzzle | None:
    """For a player who has been through the whole stock: the one that they learnt longest ago."""
    now = timezone.now()
    learnt = player.drills.filter(due_at=None, answered_on__lt=day_at(now), puzzle__game=None)
    if theme:
        learnt = learnt.filter(puzzle__theme=theme)
    if drill := learnt.select_related("puzzle").order_by("answered_on", "pk").first():
        Drill.objects.filter(pk=drill.pk, due_at=None).update(due_at=now, shown_at=now)
    return drill.puzzle if drill else None
