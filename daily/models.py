from typing import Any

from django.db import models, transaction
from django.db.models import F, Q
from django.utils import timezone

from golf import seals
from golf.models import DealField
from golf.modes import MODES, Mode
from leaderboards.periods import Period
from leaderboards.spans import board_name


class Hole(models.Model):
    """A day's shared deal. Whether it is open follows from its times and the clock alone."""

    mode = models.CharField(max_length=32)
    date = models.DateField()
    number = models.IntegerField()
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(help_text="The last moment to start a game.")
    final_at = models.DateTimeField(help_text="The last moment to submit one.")
    deal = DealField()
    layout = models.CharField(max_length=35, editable=False, db_index=True)
    best_score = models.SmallIntegerField()
    solution = models.CharField(max_length=51)
    voided = models.BooleanField(default=False)

    class Meta:
        permissions = [
            ("view_future_hole", "Can see holes that are not yet final"),
            ("void_hole", "Can void and restore a hole"),
        ]
        indexes = [models.Index(fields=["mode", "closes_at"], name="hole_by_time")]
        constraints = [
            models.UniqueConstraint(fields=["mode", "date"], name="one_hole_per_day"),
            models.CheckConstraint(
                condition=Q(opens_at__lt=F("closes_at"), closes_at__lte=F("final_at")),
                name="hole_times_in_order",
            ),
            models.CheckConstraint(condition=Q(best_score__lte=0), name="hole_is_winnable"),
        ]

    def __str__(self) -> str:
        return f"{self.mode.capitalize()} hole of {self.date}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.layout = seals.layout_of(self.deal)
        with transaction.atomic():
            super().save(*args, **kwargs)
            seals.seal(self.seal_name, self.deal, self.final_at)

    @property
    def seal_name(self) -> str:
        return seals.seal_name(self.mode, self.date, self.deal)

    @property
    def mode_info(self) -> Mode:
        return MODES[self.mode]

    @property
    def board(self) -> str:
        return board_name(self.mode_info, str(self.date))

    @property
    def period(self) -> Period:
        return Period(str(self.date), self.closes_at, self.final_at, self.voided)

    @property
    def has_opened(self) -> bool:
        return self.opens_at <= timezone.now()

    @property
    def is_open(self) -> bool:
        return self.opens_at <= timezone.now() < self.closes_at

    @property
    def is_final(self) -> bool:
        return seals.has_passed(self.final_at)
