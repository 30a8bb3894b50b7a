from typing import Any

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from golf.engine import Deal
from golf.models import DealField
from golf.modes import MODES, Mode
from leaderboards.periods import Period, board_name


def layout_of(deal: Deal) -> str:
    """The ranks in the columns, whatever the columns' order: what makes a hole that hole.

    It leaves the stock out, so that comparing layouts can never confirm a guess at the stock.
    """
    return "".join(sorted("".join(card[0] for card in column) for column in deal.columns))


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
        self.layout = layout_of(self.deal)
        super().save(*args, **kwargs)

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
        return self.final_at <= timezone.now()
