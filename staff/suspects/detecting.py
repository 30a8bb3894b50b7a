"""Finding the players who seem to know the Medal's stock. Nothing here punishes anyone.

Only a suspicious hole can raise a player's evidence. So each final Medal is screened for those
once, and only their players' records are read.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from daily.models import Hole
from golf.coaching.analysis_queue import lock_players
from golf.engine import ANALYSIS_VERSION, peeking
from golf.models import Game
from golf.modes import MEDAL
from leaderboards.models import Suspicion
from staff.models import ScreenedMedal

#: Holes this long before the one being screened no longer count against anyone.
MEMORY = timedelta(days=365)
PLAYERS_AT_ONCE = 200


class PlayedHole(NamedTuple):
    game: UUID
    date: date
    strokes: int
    best_strokes: int
    given_away: float | None

    @property
    def sign(self) -> peeking.Sign:
        return peeking.sign_of(self.strokes, self.best_strokes, self.given_away or 0)


def screen_final_medals() -> None:
    screened = ScreenedMedal.objects.filter(version=ANALYSIS_VERSION).values("date")
    holes = list(_final_medals().exclude(date__in=screened).order_by("date"))
    candidates: set[UUID] = set()
    complete = []
    for hole in holes:
        at_best_score = _counted_games().filter(
            date=hole.date, score=hole.best_score, started_at__range=(hole.opens_at, hole.final_at)
        )
        if not at_best_score.exclude(analysis__version=ANALYSIS_VERSION).exists():
            complete.append(hole.date)
        suspicious = at_best_score.filter(analysis__given_away__gt=peeking.SUSPICIOUS_COST)
        candidates.update(suspicious.values_list("player", flat=True))
    players = sorted(candidates)
    for start in range(0, len(players), PLAYERS_AT_ONCE):
        batch = players[start : start + PLAYERS_AT_ONCE]
        for player, record in records_of(batch, holes[0].date - MEMORY, date.max).items():
            if peeking.weigh([hole.sign for hole in record]).flags:
                _flag(player, record)
    for day in complete:
        ScreenedMedal.objects.update_or_create(date=day, defaults={"version": ANALYSIS_VERSION})


def records_of(players: Collection[UUID], first: date, last: date) -> dict[UUID, list[PlayedHole]]:
    """Each player's final Medals between two days, oldest first."""
    best = dict(_final_medals().filter(date__range=(first, last)).values_list("date", "best_score"))
    games = _counted_games().filter(player__in=players, date__range=(first, last)).order_by("date")
    records = defaultdict(list)
    for player, game, day, strokes, given_away in games.values_list(
        "player", "pk", "date", "score", "analysis__given_away"
    ):
        if day in best and strokes is not None:
            records[player].append(PlayedHole(game, day, strokes, best[day], given_away))
    return records


def evidence_for(suspicion: Suspicion) -> list[PlayedHole]:
    player = suspicion.player_id
    return records_of([player], suspicion.first_day, suspicion.last_day)[player]


@transaction.atomic
def _flag(player: UUID, record: list[PlayedHole]) -> None:
    """Holes that a moderator has already judged are left out."""
    if not lock_players([player]):
        return
    earlier = Suspicion.objects.filter(player=player).first()
    if earlier and earlier.judged_through:
        record = [hole for hole in record if hole.date > earlier.judged_through]
    evidence = peeking.weigh([hole.sign for hole in record])
    if evidence.flags:
        found = {
            "evidence": evidence.weight,
            "holes": len(evidence.holes),
            "first_day": record[evidence.holes[0]].date,
            "last_day": record[evidence.holes[-1]].date,
            "flagged_at": earlier.flagged_at
            if earlier and not earlier.closed_at
            else timezone.now(),
            "closed_at": None,
        }
        Suspicion.objects.update_or_create(player_id=player, defaults=found)


def _final_medals() -> QuerySet[Hole]:
    return Hole.objects.filter(mode=MEDAL.name, voided=False, final_at__lte=timezone.now())


def _counted_games() -> QuerySet[Game]:
    return Game.objects.counted().filter(mode=MEDAL.name)
