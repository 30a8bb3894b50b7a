import uuid
from functools import cached_property

from django.db import models
from django.db.models import F, Q

from accounts.models import Player
from golf.engine import puzzles
from golf.engine.themes import Theme
from golf.models import Game


class Puzzle(models.Model):
    """It comes from one player's game, or else it is in the stock that everyone shares."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    theme = models.CharField(max_length=16, choices=[(each.value, each.value) for each in Theme])
    stored = models.JSONField()
    place = models.PositiveSmallIntegerField(null=True, help_text="Among the stock of its theme.")

    # Indexed by the one_puzzle_a_move constraint.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+", db_index=False)
    move_index = models.PositiveSmallIntegerField(null=True)
    given_away = models.FloatField(default=0, help_text="What the move cost in that game.")

    class Meta:
        default_permissions = ("view",)
        constraints = [
            models.UniqueConstraint(fields=["place", "theme"], name="one_puzzle_a_place"),
            models.UniqueConstraint(fields=["game", "move_index"], name="one_puzzle_a_move"),
            models.CheckConstraint(
                condition=Q(place=None, game__isnull=False, move_index__isnull=False)
                | Q(place__isnull=False, game=None, move_index=None),
                name="puzzle_is_own_or_stock",
            ),
        ]

    def __str__(self) -> str:
        return f"Puzzle {self.pk.hex[:8]}"

    @cached_property
    def content(self) -> puzzles.Puzzle:
        return puzzles.Puzzle.from_json(self.stored)


class Drill(models.Model):
    """One player's practice of one puzzle: how it has gone, and when it comes next."""

    # Indexed by the one_drill_each constraint.
    player = models.ForeignKey(Player, models.CASCADE, related_name="drills", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="drills")
    due_at = models.DateTimeField(null=True, help_text="None once it has been learnt.")
    shown_at = models.DateTimeField(null=True, help_text="Set while it waits for an answer.")
    answered = models.PositiveIntegerField(default=0)
    correct = models.PositiveIntegerField(default=0)
    correct_in_a_row = models.PositiveIntegerField(default=0)
    answered_on = models.DateField(null=True, help_text="The last day. It counts once a day.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["player", "due_at"], name="drills_by_due")]
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_drill_each"),
            models.CheckConstraint(
                condition=Q(correct_in_a_row__lte=F("correct"), correct__lte=F("answered")),
                name="drill_adds_up",
            ),
            models.CheckConstraint(
                condition=Q(shown_at=None) | Q(due_at__isnull=False), name="shown_drill_is_due"
            ),
        ]

    def __str__(self) -> str:
        return f"Drill of {self.puzzle_id}"
