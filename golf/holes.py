"""A hole that several people play: a day's shared hole, or one hole of a match."""

from datetime import date, datetime
from typing import Any

from django.core.cache import caches
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from api.caching import KEEP_SECONDS
from golf import calendar
from golf.fields import DealField, layout_of
from golf.modes import DAILY, MODES, Mode


class Hole(models.Model):
    """Its cards are secret until it is revealed.

    That is stored, so a clock that steps back cannot make a published deal playable again.
    """

    mode = models.CharField(max_length=32)
    number = models.IntegerField(help_text="In the calendar, or in its match.")
    deal = DealField()
    layout = models.CharField(max_length=35, editable=False, db_index=True)
    opens_at = models.DateTimeField()
    revealed_at = models.DateTimeField(null=True)
    voided = models.BooleanField(default=False)

    # A hole of the calendar has these.
    date = models.DateField(null=True)
    closes_at = models.DateTimeField(null=True, help_text="The last moment to start a game.")
    final_at = models.DateTimeField(null=True, help_text="The last moment to submit one.")
    best_score = models.SmallIntegerField(null=True)
    solution = models.CharField(max_length=51, blank=True)
    difficulty = models.CharField(
        max_length=8,
        blank=True,
        default="",
        db_default="",
        help_text="Blank if an earlier release dealt it.",
    )
    title = models.CharField(max_length=60, blank=True, default="", db_default="")

    # A hole of a match has these.
    turned = models.PositiveSmallIntegerField(default=0, help_text="Cards turned for everyone.")
    cut_short = models.BooleanField(default=False, help_text="A concession ended it.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["mode", "closes_at"], name="hole_by_closing"),
            models.Index(fields=["date"], name="hole_by_date"),
            models.Index(fields=["final_at"], condition=Q(revealed_at=None), name="secret_holes"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["mode", "date"], name="one_hole_a_day"),
            models.CheckConstraint(
                condition=Q(date=None)
                | Q(closes_at__isnull=False, final_at__isnull=False, best_score__isnull=False),
                name="dated_hole_is_whole",
            ),
            models.CheckConstraint(
                condition=Q(opens_at__lt=F("closes_at"), closes_at__lte=F("final_at")),
                name="hole_opens_closes_and_is_final",
            ),
            models.CheckConstraint(condition=Q(best_score__lte=0), name="hole_can_be_cleared"),
        ]

    def __str__(self) -> str:
        return f"{self.mode.capitalize()} hole {f'of {self.date}' if self.date else self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.layout = layout_of(self.deal)
        super().save(*args, **kwargs)

    @property
    def mode_info(self) -> Mode:
        return MODES[self.mode]

    @property
    def has_opened(self) -> bool:
        return self.opens_at <= timezone.now()

    @property
    def is_final(self) -> bool:
        """Whether it has been revealed, and so takes no more moves."""
        self.reveal_if_due()
        return self.revealed_at is not None

    def reveal_if_due(self) -> None:
        """The first to see `final_at` pass stores that, so it never waits for the schedule."""
        if self.revealed_at is None and self.final_at and self.final_at <= (now := timezone.now()):
            due = Hole.objects.filter(revealed_at=None, final_at__lte=now)
            if due.exists():  # An UPDATE waits for SQLite's write lock even with nothing to change.
                due.update(revealed_at=now)
            self.revealed_at = now


def day_at(moment: datetime) -> date:
    """The day that a moment belongs to, for every board.

    The holes' stored times decide it. So a change of time zone neither repeats nor skips a day.
    """
    kept = caches["local"].get("day")
    if kept is None or not kept[0] <= moment < kept[1]:
        holes = Hole.objects.filter(mode=DAILY.name, opens_at__lte=moment, closes_at__gt=moment)
        kept = holes.order_by("closes_at").values_list("opens_at", "closes_at", "date").first()
        if kept is None:
            day = calendar.date_at(moment)
            kept = calendar.start_of(day), calendar.start_of(day + calendar.DAY), day
        caches["local"].set("day", kept, KEEP_SECONDS)
    found: date = kept[2]
    return found


def end_of(day: date) -> datetime:
    stored = Hole.objects.filter(mode=DAILY.name, date=day).values_list("closes_at", flat=True)
    return stored.first() or calendar.start_of(day + calendar.DAY)
