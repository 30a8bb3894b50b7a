"""Each Medal game's own order of the stock, proved ahead of time so that nobody waits to start."""

import random
from collections.abc import Iterable
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.core.cache import caches
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from api.errors import Unavailable
from daily.models import Hole, PooledOrder
from golf.coaching.solving import in_background, offload
from golf.engine import Deal
from golf.engine.orders import proved_orders
from golf.models import Game
from golf.modes import MEDAL

#: A Medal gets this many orders for each player on the busiest of the recent days.
HEADROOM = 1.25
RECENT = timedelta(days=8)
ATTENDANCE_KEPT_SECONDS = 60
#: The most orders for one step of the backlog to prove, and for a request that finds none.
IN_A_STEP, IN_A_REQUEST = 40, 4


class NoOrder(Unavailable):
    default_detail = gettext_lazy(
        "Your stock could not be shuffled just now. Your attempt is not spent: try again shortly."
    )


def take(hole: Hole) -> Deal | None:
    """Call this in the transaction that stores the game, so that both happen or neither does."""
    pooled = _pool_of(hole).select_for_update(skip_locked=True).order_by("pk").first()
    if pooled is None:
        return None
    pooled.delete()
    return pooled.deal


def prove_now(hole: Hole) -> Deal:
    """For a request that finds the pool empty. Those behind it get the spare orders."""
    found = offload(proved_orders, hole.deal, MEDAL.rules, hole.best_score, IN_A_REQUEST)
    if not found:
        raise NoOrder
    _add(hole, found[1:])
    return found[0]


def prove_some() -> bool:
    """Add to today's pool or tomorrow's. Returns False if nothing was added."""
    pools = ((hole, _wanted(hole) - _pool_of(hole).count()) for hole in _next_medals())
    if not (short := [(hole, min(missing, IN_A_STEP)) for hole, missing in pools if missing > 0]):
        return False
    # By chance, so that a Medal whose orders are rare cannot keep the other waiting.
    hole, missing = random.choice(short)
    found = in_background(proved_orders, hole.deal, MEDAL.rules, hole.best_score, missing)
    _add(hole, found)
    return bool(found)


def pool_sizes() -> list[int]:
    """Today's, then tomorrow's."""
    return [_pool_of(hole).count() for hole in _next_medals()]


def discard_stale() -> None:
    """The orders of Medals that have closed, or that staff have replaced."""
    PooledOrder.objects.exclude(example__in=_unclosed_medals().values("deal")).delete()


def _wanted(hole: Hole) -> int:
    started = caches["local"].get_or_set("attendance", _attendance, ATTENDANCE_KEPT_SECONDS) or {}
    expected = ceil(HEADROOM * max(started.values(), default=0))
    return int(max(settings.GOLF_POOL_SIZE, expected - started.get(hole.pk, 0)))


def _attendance() -> dict[int, int]:
    """How many games were started on each recent Medal."""
    recent = Hole.objects.filter(mode=MEDAL.name, closes_at__gt=timezone.now() - RECENT)
    games = Game.objects.filter(hole__in=recent.values("pk"))
    return dict(games.values_list("hole").annotate(Count("hole")))


def _add(hole: Hole, orders: Iterable[Deal]) -> None:
    PooledOrder.objects.bulk_create(PooledOrder(example=hole.deal.code, deal=o) for o in orders)


def _pool_of(hole: Hole) -> QuerySet[PooledOrder]:
    return PooledOrder.objects.filter(example=hole.deal.code)


def _next_medals() -> QuerySet[Hole]:
    return _unclosed_medals().order_by("closes_at")[:2]


def _unclosed_medals() -> QuerySet[Hole]:
    return Hole.objects.filter(mode=MEDAL.name, closes_at__gt=timezone.now())
