import uuid
from datetime import datetime
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from golf import engine
from golf.fields import DealField as DealField  # The first migrations import it from here.
from golf.holes import Hole
from golf.modes import MODES, SHARED_MODES, Mode, Scoring

A = TypeVar("A", bound="Attempt")


@lru_cache(maxsize=1024)
def _replay(deal: engine.Deal, rules: str, line: str) -> engine.Position:
    """A match shows each of its games again and again between one card and the next."""
    return engine.replay(deal, engine.RULE_SETS[rules], line)


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    EXPIRED = "expired"


class AttemptQuerySet(models.QuerySet[A]):
    def counted(self, *, on_voided_holes: bool = False) -> Self:
        """Does this game or round count? Boards, statistics, handicaps and the detector ask here.

        A voided hole's board keeps its entries out of sight, so that the hole can be restored.
        """
        counted = self.filter(finished_at__isnull=False, voided=False, damaged=False)
        if self.model is not Game:
            return counted
        # A score in a match tells of a run, until the hole has ended for everyone.
        stands = Q(hole__date__isnull=False) | Q(hole__revealed_at__isnull=False)
        stands &= Q(hole__cut_short=False)
        if not on_voided_holes:
            stands &= Q(hole__voided=False)
        return counted.filter(Q(hole=None) | stands, player__isnull=False, unranked=False)


class Attempt(models.Model):
    """What a game and a round share: something a player starts, finishes and is ranked by."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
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

    # Indexed together with started_at.
    player = models.ForeignKey(Player, models.CASCADE, related_name="rounds", db_index=False)
    shuffle = models.CharField(max_length=16)

    objects = AttemptQuerySet.as_manager()

    # A scorecard is read from `games.all()`, so that a prefetch serves it.
    @cached_property
    def holes(self) -> list["Game"]:
        finished = (game for game in self.games.all() if game.finished_at)
        return sorted(finished, key=lambda game: game.number or 0)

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

    Damaged games are left out, because the first release let a new game follow one. So are the
    unranked ones that a guest brought along.
    """
    if mode.sealed:
        counted, name = Q(mode=mode.name, damaged=False), f"one_{mode.name}_game"
    else:
        counted = Q(mode=mode.name, finished_at=None, damaged=False)
        name = f"one_unfinished_{mode.name}_game"
    counted &= Q(unranked=False)
    return models.UniqueConstraint(fields=["player", "date"], condition=counted, name=name)


class Game(Attempt):
    """A player's or a bot's go at a hole.

    It keeps its own deal, rules and line, so it can be replayed for ever.
    """

    # Indexed together with started_at.
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, related_name="games", db_index=False
    )
    bot = models.CharField(max_length=16, null=True)  # noqa: DJ001
    hole = models.ForeignKey(
        Hole,
        models.PROTECT,
        null=True,
        related_name="games",
        db_index=False,
        help_text="None if the deal is the player's own.",
    )
    rules = models.CharField(max_length=32)
    deal = DealField()
    moves = models.CharField(max_length=51, blank=True)
    version = models.PositiveIntegerField(default=0)
    date = models.DateField(null=True, blank=True, help_text="The day of a shared hole.")
    # Indexed by the one_game_per_round_hole constraint.
    round = models.ForeignKey(
        Round, models.CASCADE, null=True, blank=True, related_name="games", db_index=False
    )
    number = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Which hole of its round or match it is."
    )
    unranked = models.BooleanField(
        db_default=False, default=False, help_text="A guest brought it along, as history only."
    )

    for_points = models.BooleanField(
        default=False, db_default=False, help_text="It is practice for a mode scored in points."
    )
    looked_ahead = models.BooleanField(
        default=False, db_default=False, help_text="Its player saw a stock card before its turn."
    )

    objects = AttemptQuerySet.as_manager()

    class Meta(Attempt.Meta):
        indexes = [
            *Attempt.Meta.indexes,
            models.Index(fields=["hole"], condition=Q(hole__isnull=False), name="games_of_hole"),
        ]
        constraints = [
            *Attempt.Meta.constraints,
            *(_one_game_at_a_time(MODES[name]) for name in SHARED_MODES),
            models.UniqueConstraint(
                fields=["round", "number"],
                condition=Q(round__isnull=False),
                name="one_game_per_round_hole",
            ),
        ]

    @property
    def rule_set(self) -> engine.RuleSet:
        return engine.RULE_SETS[self.rules]

    @property
    def scoring(self) -> Scoring:
        """What the player is playing for, and so what hints and the review aim at."""
        return Scoring.POINTS if self.for_points else self.mode_info.scoring

    @property
    def position(self) -> engine.Position:
        return _replay(self.deal, self.rules, self.moves)

    @property
    def replays(self) -> bool:
        """False if it is corrupt, whether or not the audit has marked it as damaged."""
        try:
            return self.mode in MODES and self.position is not None
        except (KeyError, engine.InvalidDeal, engine.IllegalMove, engine.UnreadableMove):
            return False

    @property
    def final_at(self) -> datetime | None:
        return self.hole.final_at if self.hole else None

    @property
    def status(self) -> Status:
        if not self.finished_at and self.hole and self.hole.is_final:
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
    mistake_rows = models.JSONField(
        null=True,
        help_text="Each has an index, a cost, a theme and whether it is a puzzle. "
        "None if the game cannot fairly be judged.",
    )
    waiting_puzzles = models.JSONField(
        null=True, help_text="Each has an index, a cost and a puzzle, until the range takes them."
    )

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
