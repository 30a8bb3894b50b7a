"""Only what cannot be worked out from the games: who entered, their seeds, and decided ties.

Every change is made under the club's lock.
"""

import uuid
from datetime import date
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from competitions import timetable
from golf.calendar import DAY
from leaderboards.models import Club

MAX_NAME, MAX_NOTE = 60, 2000


class Format(models.TextChoices):
    LEAGUE = "league", "League"
    KNOCKOUT = "knockout", "Knock-out"


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINAL = "final"
    CANCELLED = "cancelled"


class CompetitionQuerySet(models.QuerySet["Competition"]):
    def with_status(self) -> Self:
        """A status follows from the clock, so it never waits for the schedule."""
        status = models.Case(
            models.When(cancelled_at__isnull=False, then=models.Value(Status.CANCELLED)),
            models.When(
                first_day__gt=timetable.today(), seeds=None, then=models.Value(Status.OPEN)
            ),
            models.When(last_day__lte=timetable.last_final_day(), then=models.Value(Status.FINAL)),
            default=models.Value(Status.PLAYING),
        )
        return self.annotate(status=status)

    def unfinished(self) -> Self:
        return self.with_status().filter(Q(status__in=[Status.OPEN, Status.PLAYING]))


class Competition(models.Model):
    """A club's contest over the Medals of chosen days."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="competitions")
    name = models.CharField(max_length=MAX_NAME)
    note = models.TextField(blank=True)
    format = models.CharField(max_length=16, choices=Format)
    first_day = models.DateField(db_index=True)
    last_day = models.DateField(null=True, db_index=True, help_text="A knock-out's draw sets it.")
    days = models.PositiveSmallIntegerField(help_text="Of a league, or of a knock-out's round.")
    best_days = models.PositiveSmallIntegerField(null=True, help_text="Null if all count.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    cancelled_at = models.DateTimeField(null=True)

    # A knock-out has these.
    league = models.ForeignKey("self", models.CASCADE, null=True, related_name="knockouts")
    top = models.PositiveSmallIntegerField(null=True, help_text="How many of `league` qualify.")
    seeds = models.PositiveSmallIntegerField(null=True, help_text="How many were in the draw.")
    decides_on = models.DateField(
        null=True, db_index=True, help_text="The last day of its first round that is not stored."
    )

    objects = CompetitionQuerySet.as_manager()

    status: str
    """From `with_status`."""

    class Meta:
        default_permissions = ("view", "change")
        constraints = [
            models.CheckConstraint(
                condition=Q(format=Format.LEAGUE, last_day__isnull=False, league=None, seeds=None)
                | Q(format=Format.KNOCKOUT, best_days=None),
                name="competition_fits_its_format",
            ),
            models.CheckConstraint(
                condition=Q(league=None, top=None) | Q(league__isnull=False, top__isnull=False),
                name="qualifiers_are_whole",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_league(self) -> bool:
        return self.format == Format.LEAGUE

    def days_of_round(self, number: int) -> tuple[date, date]:
        """The first and the last. A league is one round."""
        first = self.first_day + (number - 1) * self.days * DAY
        return first, first + (self.days - 1) * DAY


class Exit(models.TextChoices):
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"
    BANNED = "banned"


class Entrant(models.Model):
    """A player's entry. Leaving the club is not noted here: `field` reads it from the club."""

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="entrants")
    entered_at = models.DateTimeField(default=timezone.now)
    seed = models.PositiveSmallIntegerField(null=True)
    exit = models.CharField(max_length=16, choices=Exit, blank=True)
    exit_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["competition", "player"], name="one_entrant"),
            models.UniqueConstraint(fields=["competition", "seed"], name="one_entrant_per_seed"),
            models.CheckConstraint(
                condition=Q(exit="", exit_at=None) | (~Q(exit="") & Q(exit_at__isnull=False)),
                name="exit_has_a_time",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.competition}"


class DecidedTie(models.Model):
    """It names seeds and not players, so it stands when an account is deleted."""

    competition = models.ForeignKey(
        Competition, models.CASCADE, related_name="ties", db_index=False
    )
    round = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField(help_text="From the top of the bracket, from 0.")
    upper_score = models.PositiveSmallIntegerField(null=True)
    lower_score = models.PositiveSmallIntegerField(null=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="Null if nobody was left.")
    decided_by = models.CharField(max_length=16)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["competition", "round", "position"], name="one_tie")
        ]

    def __str__(self) -> str:
        return f"Tie {self.position + 1} of round {self.round}"
