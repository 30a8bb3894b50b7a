"""The shared holes as players meet them. Nothing here returns a hole before it opens."""

from datetime import date

from django.core.cache import caches
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import Player
from api.caching import KEEP_SECONDS
from api.errors import SERVER_BUSY, Unavailable
from api.sql import insert_unless_there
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
    raise NotFound(_("There is no {mode} hole for {day}.").format(mode=mode.name, day=day))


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
    is_open = hole.is_open and not is_final
    # A start is usually the first of the day, so it is tried before a game is looked for.
    if is_open and not mode.sealed and (game := _new_game(player, hole)):
        return game, True
    if (mode.sealed or not is_final) and (game := _game_to_resume(player, hole)):
        return game, False
    if not is_open:
        raise Closed(_("The hole of {date} has closed.").format(date=hole.date))
    if mode.sealed and _has_damaged_game(player, hole):
        raise Closed(
            _("Your one attempt at this hole was damaged in storage, and cannot be resumed.")
        )
    if game := _new_game(player, hole):
        return game, True
    # Of two requests at once, the other made the game.
    if game := _game_to_resume(player, hole):
        return game, False
    raise Unavailable(SERVER_BUSY)


def _new_game(player: Player, hole: Hole) -> Game | None:
    """None if the player has one to resume."""
    if not hole.mode_info.own_orders:
        return _store_game(player, hole, hole.deal)
    with transaction.atomic():
        if order := orders.take(hole):
            if (game := _store_game(player, hole, order)) is None:
                transaction.set_rollback(True)  # The order is left for someone else.
            return game
    return _store_game(player, hole, orders.prove_now(hole))


def _store_game(player: Player, hole: Hole, deal: Deal) -> Game | None:
    rules = hole.mode_info.rules.name
    game = Game(player=player, mode=hole.mode, rules=rules, hole=hole, date=hole.date, deal=deal)
    return game if insert_unless_there(game) else None


def _game_to_resume(player: Player, hole: Hole) -> Game | None:
    games = player.games.filter(mode=hole.mode, date=hole.date, damaged=False, unranked=False)
    for game in games if hole.mode_info.sealed else games.filter(finished_at=None):
        game.hole = hole
        return game
    return None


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
