import datetime as dt
from typing import ClassVar

from django.db import models
from django.utils import timezone

from golf import engine, holes
from golf.fields import DealField
from leaderboards.periods import Period
from leaderboards.spans import board_name


class CalendarManager(models.Manager["Hole"]):
    def get_queryset(self) -> models.QuerySet["Hole"]:
        return super().get_queryset().filter(date__isnull=False)


class Hole(holes.Hole):
    """A day's shared hole. Whether it is open follows from its times and the clock alone."""

    # A constraint holds that a hole with a date has all of these.
    date: dt.date
    closes_at: dt.datetime
    final_at: dt.datetime
    best_score: int

    objects: ClassVar[CalendarManager] = CalendarManager()

    class Meta:
        proxy = True
        permissions = [
            ("view_future_hole", "Can see holes that are not yet final"),
            ("void_hole", "Can void and restore a hole"),
        ]

    @property
    def board(self) -> str:
        return board_name(self.mode_info, str(self.date))

    @property
    def period(self) -> Period:
        return Period(str(self.date), self.closes_at, self.final_at, self.is_final, self.voided)

    @property
    def rating(self) -> str:
        """Its difficulty, which earlier releases did not store."""
        return self.difficulty or engine.difficulty(self.deal, self.mode_info.rules).label

    @property
    def is_open(self) -> bool:
        return self.opens_at <= timezone.now() < self.closes_at


class PooledOrder(models.Model):
    """A proved order of a Medal's stock, waiting for the one game that will get it.

    It names its Medal by that hole's own deal. So if staff replace or move the hole, even while
    orders are being proved, no order can reach the wrong columns.
    """

    example = models.CharField(max_length=104)
    deal = DealField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["example", "id"], name="orders_of_medal")]

    def __str__(self) -> str:
        return f"Pooled order {self.pk}"
