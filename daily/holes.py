"""The shared holes as players meet them. Nothing here returns a hole before it opens."""

from datetime import date
from functools import lru_cache
from uuid import UUID

from django.core.cache import caches
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api.caching import KEEP_SECONDS
from api.database import prepared_statements
from daily import orders, schedule
from daily.models import Hole
from golf.calendar import DAY
from golf.engine import Deal
from golf.errors import Closed
from golf.models import Game
from golf.modes import Mode
from leaderboards.periods import Period, local_period
from leaderboards.spans import day_of


def opened_hole(mode: Mode, day: date | None) -> Hole:
    """A day's hole; None asks for today's."""
    if hole := _find(mode, day):
        return hole
    raise NotFound(f"There is no {mode.name} hole for {day}.")


def past_holes(mode: Mode) -> QuerySet[Hole]:
    return Hole.objects.filter(mode=mode.name, closes_at__lte=timezone.now())


def period(mode: Mode, day: date | None) -> Period:
    """The times of a day's board. A past day that had no hole has an empty one."""
    if day is None:
        return opened_hole(mode, None).period
    hole = _find(mode, day)
    return hole.period if hole else local_period(day_of(day))


def start_game(player: Player, hole: Hole) -> tuple[Game, bool]:
    """The player's game in progress on a hole, or else a new one; and whether it is new."""
    mode = hole.mode_info
    is_final = hole.is_final
    if (mode.sealed or not is_final) and (game := _game_to_resume(player, hole)):
        return game, False
    if not hole.is_open or is_final:
        raise Closed(f"The hole of {hole.date} has closed.")
    if mode.sealed and _has_damaged_game(player, hole):
        raise Closed("Your one attempt at this hole was damaged in storage, and cannot be resumed.")
    try:
        if not mode.own_orders:
            return _create_game(player, hole, hole.deal), True
        with transaction.atomic():
            if order := orders.take(hole):
                return _create_game(player, hole, order), True
        return _create_game(player, hole, orders.prove_now(hole)), True
    except IntegrityError:
        # Of two requests at once, the other made the game.
        if game := _game_to_resume(player, hole):
            return game, False
        raise


@prepared_statements()
def _create_game(player: Player, hole: Hole, deal: Deal) -> Game:
    rules = hole.mode_info.rules.name
    return Game.objects.create(
        player=player, mode=hole.mode, rules=rules, hole=hole, date=hole.date, deal=deal
    )


def _game_to_resume(player: Player, hole: Hole) -> Game | None:
    """There is usually none, and asking for its id alone costs half as much."""
    for game_id in _resumable_ids(hole.mode_info, hole.date).filter(player_id=player.pk):
        return player.games.filter(pk=game_id).first()
    return None


@lru_cache(maxsize=8)  # Building a query costs more than running it.
def _resumable_ids(mode: Mode, day: date) -> QuerySet[Game, UUID]:
    games = Game.objects.filter(mode=mode.name, date=day, damaged=False, unranked=False)
    return (games if mode.sealed else games.filter(finished_at=None)).values_list("pk", flat=True)


def _has_damaged_game(player: Player, hole: Hole) -> bool:
    recent = player.games.filter(started_at__gt=hole.opens_at - DAY)  # So that an index serves it.
    return recent.filter(mode=hole.mode, date=hole.date, damaged=True, unranked=False).exists()


def _find(mode: Mode, day: date | None) -> Hole | None:
    """An opened hole is frozen, so a process can keep it for a moment and skip the query."""
    key = f"hole:{mode.name}:{day}"
    hole: Hole | None = caches["local"].get(key)
    if hole and (day or hole.is_open):
        return hole
    if day is None:
        hole = schedule.todays_hole(mode)
    else:
        hole = Hole.objects.filter(mode=mode.name, date=day, opens_at__lte=timezone.now()).first()
        # Today may be asked for by its date before anything has dealt it.
        if hole is None and (today := opened_hole(mode, None)).date == day:
            hole = today
    if hole:
        hole.reveal_if_due()
    caches["local"].set(key, hole, KEEP_SECONDS)
    return hole
