"""Finding the players who seem to run the hint engine. Nothing here punishes anyone.

Only a suspicious hole can raise a player's evidence. So when a Medal is final, its day's Medal and
match games are screened for those once, and only their players' records are read.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from daily.models import Hole
from golf import calendar
from golf.coaching.analysis_queue import lock_players
from golf.engine import ANALYSIS_VERSION, detector
from golf.models import Game
from golf.modes import MEDAL, SEALED_MODES
from leaderboards.models import Suspicion
from staff.models import ScreenedMedal

#: Holes this long before the one being screened no longer count against anyone.
MEMORY = timedelta(days=365)
PLAYERS_AT_ONCE = 200
#: In a case of peeking, the best score was suspicious if more than this was given away.
PEEKING_COST = 0.5


class PlayedHole(NamedTuple):
    game: UUID
    mode: str
    date: date
    strokes: int
    best_strokes: int | None
    given_away: float

    def counts_in(self, case: Suspicion) -> bool:
        if case.of_peeking:
            return self.strokes == self.best_strokes and self.given_away > PEEKING_COST
        return detector.is_suspicious(self.given_away)


def screen_final_days() -> None:
    screened = ScreenedMedal.objects.filter(version=ANALYSIS_VERSION).values("date")
    final = Hole.objects.filter(mode=MEDAL.name, final_at__lte=timezone.now())
    if not (holes := list(final.exclude(date__in=screened).order_by("date"))):
        return
    candidates: set[UUID] = set()
    complete = []
    for hole in holes:
        games = _sealed_games().filter(started_at__range=(hole.opens_at, hole.closes_at))
        if not games.exclude(analysis__version=ANALYSIS_VERSION).exists():
            complete.append(hole.date)
        suspicious = games.filter(analysis__given_away__lte=detector.SUSPICIOUS_UP_TO)
        candidates.update(suspicious.values_list("player", flat=True))
    players = sorted(candidates)
    for start in range(0, len(players), PLAYERS_AT_ONCE):
        batch = players[start : start + PLAYERS_AT_ONCE]
        for player, record in _records(batch, holes[0].date - MEMORY, holes[-1].date).items():
            if _weigh(record).flags:
                _flag(player, record)
    for day in complete:
        ScreenedMedal.objects.update_or_create(date=day, defaults={"version": ANALYSIS_VERSION})


def evidence_for(suspicion: Suspicion) -> list[PlayedHole]:
    player = suspicion.player_id
    holes = _records([player], suspicion.first_day, suspicion.last_day)[player]
    return [hole for hole in holes if hole.mode == MEDAL.name or not suspicion.of_peeking]


def _records(players: Collection[UUID], first: date, last: date) -> dict[UUID, list[PlayedHole]]:
    """Each player's analysed holes between two days, oldest first."""
    begins, ends = calendar.start_of(first), calendar.start_of(last + calendar.DAY)
    games = _sealed_games().filter(
        Q(date__range=(first, last)) | Q(date=None, started_at__gte=begins, started_at__lt=ends),
        player__in=players,
        analysis__given_away__isnull=False,
    )
    rows = games.order_by("started_at").values_list(
        *("player", "pk", "mode", "date", "started_at"),
        *("score", "hole__best_score", "analysis__given_away"),
    )
    records = defaultdict(list)
    for player, game, mode, day, started_at, *scores in rows:
        records[player].append(PlayedHole(game, mode, day or calendar.date_at(started_at), *scores))
    return records


def _weigh(record: list[PlayedHole]) -> detector.Evidence:
    return detector.weigh([hole.given_away for hole in record])


@transaction.atomic
def _flag(player: UUID, record: list[PlayedHole]) -> None:
    """Holes that a moderator has already judged are left out."""
    if not lock_players([player]):
        return
    earlier = Suspicion.objects.filter(player=player).first()
    waiting = earlier if earlier and not earlier.closed_at else None
    if waiting and waiting.of_peeking:
        return  # Its evidence stays as it is until staff have ruled on it.
    if earlier and earlier.judged_through:
        record = [hole for hole in record if hole.date > earlier.judged_through]
    evidence = _weigh(record)
    if evidence.flags:
        found = {
            "evidence": evidence.weight,
            "holes": len(evidence.holes),
            "first_day": record[evidence.holes[0]].date,
            "last_day": record[evidence.holes[-1]].date,
            "flagged_at": waiting.flagged_at if waiting else timezone.now(),
            "closed_at": None,
            "of_peeking": False,
        }
        Suspicion.objects.update_or_create(player_id=player, defaults=found)


def _sealed_games() -> QuerySet[Game]:
    return Game.objects.counted().filter(mode__in=SEALED_MODES)
