"""Storing what the clock has decided: a knock-out's draw, and its rounds that are over.

The schedule does it within seconds, and so does whoever looks first. Anything that could change a
result does it beforehand, so a tie stands as it was when its last Medal became final, however long
the schedule has been stopped.
"""

from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions import timetable
from competitions.models import Competition, DecidedTie, Entrant, Format
from competitions.results import Knockout
from leaderboards.models import Club

FEWEST_ENTRANTS = 2


def settle(competitions: QuerySet[Competition] | None = None, *, at_once: bool = False) -> None:
    """For a caller who holds no lock. Only `at_once` does not wait for scores on their way."""
    final_day = timetable.last_final_day(settled=not at_once)
    due = _due(Competition.objects.all() if competitions is None else competitions, final_day)
    for club_id in set(due.values_list("club", flat=True)):
        with transaction.atomic():
            if Club.objects.select_for_update().filter(pk=club_id).exists():
                settle_club(club_id, final_day)


def settle_club(club_id: UUID, final_day: date | None = None) -> None:
    """For a caller who holds the club's lock."""
    final_day = final_day or timetable.last_final_day()
    for knockout in _due(Competition.objects.filter(club=club_id), final_day):
        if knockout.seeds is None:
            _draw(knockout)
        if knockout.decides_on and knockout.decides_on <= final_day:
            _store_rounds(knockout, knockout.decides_on, final_day)
        knockout.save()


def _due(competitions: QuerySet[Competition], final_day: date) -> QuerySet[Competition]:
    undrawn = Q(format=Format.KNOCKOUT, last_day=None, first_day__lte=timetable.today())
    return competitions.filter(undrawn | Q(decides_on__lte=final_day), cancelled_at=None)


def _draw(knockout: Competition) -> None:
    results = Knockout(knockout)
    seeding, knockout.last_day = results.seeding, results.last_day
    if len(seeding) < FEWEST_ENTRANTS:
        knockout.cancelled_at = timezone.now()
        return
    Entrant.objects.bulk_create(
        [
            Entrant(competition=knockout, player_id=one.id, entered_at=one.entered_at, seed=seed)
            for seed, one in enumerate(seeding, 1)
        ],
        update_conflicts=True,
        unique_fields=["competition", "player"],
        update_fields=["seed"],
    )
    knockout.entrants.filter(seed=None, exit="").delete()
    knockout.seeds, knockout.decides_on = len(seeding), knockout.days_of_round(1)[1]


def _store_rounds(knockout: Competition, first_undecided: date, final_day: date) -> None:
    rounds = Knockout(knockout).rounds
    DecidedTie.objects.bulk_create(
        DecidedTie(
            competition=knockout,
            round=round_.number,
            position=position,
            upper_score=tie.scores[0],
            lower_score=tie.scores[1],
            winner=tie.winner,
            decided_by=tie.decided_by or "",
        )
        for round_ in rounds
        if first_undecided <= round_.last_day <= final_day
        for position, tie in enumerate(round_.ties)
    )
    knockout.decides_on = next((one.last_day for one in rounds if one.last_day > final_day), None)
