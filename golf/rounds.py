"""Rounds of nine holes."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound

from accounts import players
from accounts.models import Player
from golf import outcomes, sealing
from golf.errors import AlreadyFinished
from golf.models import Game, Round
from golf.modes import Shuffle
from golf.pool import fresh_deal

NO_SUCH_ROUND = gettext_lazy("There is no such round.")


def scorecards() -> QuerySet[Round]:
    games = Prefetch("games", Game.objects.select_related("player"))
    return Round.objects.filter(damaged=False).select_related("player").prefetch_related(games)


def start_round(player: Player, mode: str, shuffle: str = Shuffle.WINNABLE) -> Round:
    return Round.objects.create(player=player, mode=mode, shuffle=shuffle)


def readable_round(viewer: Player | None, round_id: UUID) -> Round:
    round_ = scorecards().filter(pk=round_id).first()
    if round_ is None or not (round_.player == viewer or _is_public(round_)):
        raise NotFound(NO_SUCH_ROUND)
    return round_


def _is_public(round_: Round) -> bool:
    shown = (sealing.may_see(None, sealing.Part.TABLE, game) for game in round_.holes)
    return round_.finished_at is not None and all(shown)


def next_hole(player: Player, round_id: UUID) -> tuple[Game, bool]:
    """The round's unfinished game, or else a new one; and whether it is new."""
    round_ = scorecards().filter(pk=round_id, player=player).first()
    if round_ is None:
        raise NotFound(NO_SUCH_ROUND)
    if len(round_.holes) == round_.mode_info.holes:
        raise AlreadyFinished(_("This round's last hole is in."))
    if round_.current:
        return round_.current, False
    rules = round_.mode_info.rules
    deal = fresh_deal(rules, round_.shuffle)
    with transaction.atomic():
        # Otherwise the foreign keys lock the round before the player, and can deadlock a deletion.
        players.lock(player)
        return Game.objects.get_or_create(
            round=round_,
            number=len(round_.holes) + 1,
            defaults={"player": player, "mode": round_.mode, "rules": rules.name, "deal": deal},
        )


def finish(round_: Round, now: datetime) -> None:
    """Total a round whose last hole has just been scored."""
    outcomes.of_round(round_, round_.holes, now).store(round_)
