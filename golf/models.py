import uuid
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from golf import engine, seals
from golf.modes import MODES, SHARED_MODES, Mode


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    EXPIRED = "expired"


class DealField(models.Field[engine.Deal, engine.Deal]):
    """A deal, stored as its 104-character code."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *args: Any) -> engine.Deal | None:
        return None if value is None else engine.Deal.from_code(value)

    def to_python(self, value: Any) -> Any:
        return engine.Deal.from_code(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> Any:
        return value.code if isinstance(value, engine.Deal) else value

    def value_to_string(self, obj: models.Model) -> str:
        return self.value_from_object(obj).code


class Attempt(models.Model):
    """What a game and a round share: something a player starts, finishes and is ranked by."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Indexed together with started_at.
    player = models.ForeignKey(Player, models.CASCADE, related_name="%(class)ss", db_index=False)
    mode = models.CharField(max_length=32)
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    score = models.IntegerField(null=True, blank=True)
    cleared = models.BooleanField(default=False)
    ranked_on = models.DateField(
        null=True,
        blank=True,
        help_text="The day whose boards it counts on, if it counts on any.",
    )
    voided = models.BooleanField(default=False)
    damaged = models.BooleanField(
        default=False, help_text="The audit could not replay it, so only staff see it."
    )

    class Meta:
        abstract = True
        default_permissions = ("view", "void")
        indexes = [
            models.Index(fields=["player", "started_at"], name="%(class)s_history"),
            models.Index(fields=["started_at"], condition=Q(voided=True), name="%(class)s_voided"),
        ]
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.CheckConstraint(
                condition=Q(finished_at=None, score=None)
                | Q(finished_at__isnull=False, score__isnull=False),
                name="%(class)s_scored_when_finished",
            )
        ]

    def __str__(self) -> str:
        return f"{self.mode} {self._meta.model_name} {self.pk.hex[:8]}"

    @property
    def mode_info(self) -> Mode:
        return MODES[self.mode]

    @property
    def status(self) -> Status:
        return Status.FINISHED if self.finished_at else Status.PLAYING


class Round(Attempt):
    """Nine holes, each a game. Its score is their total."""

    shuffle = models.CharField(max_length=16)

    # A scorecard is read from `games.all()`, so that a prefetch serves it.
    @cached_property
    def holes(self) -> list["Game"]:
        finished = (game for game in self.games.all() if game.finished_at)
        return sorted(finished, key=lambda game: game.hole or 0)

    @property
    def current(self) -> "Game | None":
        return next((game for game in self.games.all() if not game.finished_at), None)

    @property
    def total(self) -> int:
        return sum(game.score or 0 for game in self.holes)

    @property
    def to_par(self) -> int:
        return self.total - engine.PAR * len(self.holes)


def _one_game_at_a_time(mode: Mode) -> models.UniqueConstraint:
    """A player has one game on a sealed hole, and one unfinished game on any other shared hole.

    Damaged games are left out, because the first release let a new game follow one.
    """
    if mode.sealed:
        counted, name = Q(mode=mode.name, damaged=False), f"one_{mode.name}_game"
    else:
        counted = Q(mode=mode.name, finished_at=None, damaged=False)
        name = f"one_unfinished_{mode.name}_game"
    return models.UniqueConstraint(fields=["player", "date"], condition=counted, name=name)


class Game(Attempt):
    """One hole. It keeps its own deal, rules and line, so it can be replayed for ever."""

    rules = models.CharField(max_length=32)
    deal = DealField()
    moves = models.CharField(max_length=51, blank=True)
    version = models.PositiveIntegerField(default=0)
    date = models.DateField(null=True, blank=True, help_text="The day of a shared hole.")
    final_at = models.DateTimeField(null=True, blank=True)
    # Indexed by the one_game_per_round_hole constraint.
    round = models.ForeignKey(
        Round, models.CASCADE, null=True, blank=True, related_name="games", db_index=False
    )
    hole = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta(Attempt.Meta):
        constraints = [
            *Attempt.Meta.constraints,
            *(_one_game_at_a_time(MODES[name]) for name in SHARED_MODES),
            models.UniqueConstraint(
                fields=["round", "hole"],
                condition=Q(round__isnull=False),
                name="one_game_per_round_hole",
            ),
        ]

    @property
    def rule_set(self) -> engine.RuleSet:
        return engine.RULE_SETS[self.rules]

    @property
    def position(self) -> engine.Position:
        return engine.replay(self.deal, self.rule_set, self.moves)

    @property
    def status(self) -> Status:
        if not self.finished_at and self.final_at and seals.has_passed(self.final_at):
            return Status.EXPIRED
        return super().status


class Review(models.Model):
    """The solver's verdict on a finished game, worked out once."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    best_strokes = models.SmallIntegerField()
    best_moves = models.CharField(max_length=51)
    attainable = models.JSONField()
    lost_at = models.SmallIntegerField(null=True)
    best_points = models.SmallIntegerField(null=True, help_text="For a game scored in points.")
    best_points_moves = models.CharField(max_length=51, blank=True, default="")

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class Analysis(models.Model):
    """Skill and luck in a finished game. While it has a priority, it waits to be worked out."""

    class Priority(models.IntegerChoices):
        SEALED_AND_ASKED_FOR = 1
        ASKED_FOR = 2
        FINISHED = 3
        BACKLOG = 4

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    priority = models.SmallIntegerField(choices=Priority, null=True)
    queued_at = models.DateTimeField(null=True)
    claimed_at = models.DateTimeField(null=True)
    version = models.SmallIntegerField(default=0, help_text="0 until it has been worked out.")
    expected = models.FloatField(null=True)
    given_away = models.FloatField(null=True)
    luck = models.FloatField(null=True)
    decision_rows = models.JSONField(default=list)
    outlook = models.JSONField(default=list)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(
                fields=["priority", "queued_at"],
                condition=Q(priority__isnull=False),
                name="analysis_queue",
            )
        ]

    def __str__(self) -> str:
        return f"Analysis of {self.game_id}"

    @property
    def decisions(self) -> list[engine.Decision]:
        return [engine.Decision(*row) for row in self.decision_rows]


class Handicap(models.Model):
    """A copy of what a player's analyses add up to, so that a club can list 500 in one query."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    value = models.FloatField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Handicap of {self.player_id}"


class PooledDeal(models.Model):
    """A deal proved winnable, waiting for the one player who will get it."""

    rules = models.CharField(max_length=32, db_index=True)
    deal = DealField()

    def __str__(self) -> str:
        return f"Pooled {self.rules} deal {self.pk}"
