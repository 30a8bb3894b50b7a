import uuid
from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from golf import engine
from golf.holes import Hole
from golf.models import Game
from leaderboards.models import Club

AWAY_AFTER_MISSED_CLOCKS = 3
LONGEST_NAME = 60


class MatchStatus(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


UNFINISHED = (MatchStatus.OPEN, MatchStatus.PLAYING)


class Match(models.Model):
    """Its row is the lock for its seats and for their games."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=16, choices=MatchStatus, default=MatchStatus.OPEN)
    version = models.PositiveIntegerField(default=1)

    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    rules = models.CharField(max_length=32)
    holes = models.PositiveSmallIntegerField()
    seconds = models.PositiveSmallIntegerField(help_text="The shot clock.")
    rated = models.BooleanField(default=False)
    voided = models.BooleanField(default=False)
    invite_code = models.CharField(  # noqa: DJ001
        max_length=32, null=True, unique=True, help_text="A quick match has none."
    )
    # Indexed together with created_at.
    club = models.ForeignKey(
        Club, models.SET_NULL, null=True, related_name="matches", db_index=False
    )
    reserved = models.BooleanField(default=False, help_text="Only those admitted may join.")
    address_digest = models.CharField(
        max_length=32, blank=True, help_text="Where it was opened from, until it ends."
    )
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    merged_into = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="The quick match that its one waiting player was moved to.",
    )

    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    starts_at = models.DateTimeField(null=True, help_text="The tee time.")
    moved_at = models.DateTimeField(null=True, help_text="When the tee time was last changed.")
    expires_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True, db_index=True, help_text="Also if cancelled.")
    due_at = models.DateTimeField(null=True, help_text="When the clock next has work to do.")
    changed_at = models.DateTimeField(
        null=True, db_index=True, help_text="When it was last written, by the database's clock."
    )
    watched_at = models.DateTimeField(
        null=True, help_text="When a player who waits for a quick match, by stream, last looked."
    )

    # What follows from all the seats, kept here so that one player's request need not read them.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    size = models.PositiveSmallIntegerField(default=0, help_text="How many seats it has.")
    waiting = models.PositiveSmallIntegerField(default=0, help_text="How many the card waits for.")

    hole = models.ForeignKey(
        Hole, models.PROTECT, null=True, related_name="+", db_index=False, help_text="The latest."
    )
    turns_at = models.DateTimeField(null=True)
    next_hole_at = models.DateTimeField(null=True)
    deserted = models.BooleanField(
        default=False, help_text="Every person has been away since this hole was dealt."
    )

    class Meta:
        verbose_name_plural = "matches"
        default_permissions = ("view", "void")
        indexes = [
            models.Index(fields=["club", "created_at"], name="matches_of_club"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="matches_due"),
            models.Index(fields=["created_at"], condition=Q(voided=True), name="voided_matches"),
            models.Index(
                fields=["address_digest"], condition=Q(finished_at=None), name="unfinished_matches"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(status__in=UNFINISHED, finished_at=None, due_at__isnull=False)
                | (~Q(status__in=UNFINISHED) & Q(finished_at__isnull=False, due_at=None)),
                name="match_is_due_until_it_ends",
            ),
            models.CheckConstraint(
                condition=Q(rated=False) | Q(invite_code=None), name="only_quick_matches_are_rated"
            ),
        ]

    def __str__(self) -> str:
        return f"match {self.pk.hex[:8]}"

    @property
    def rule_set(self) -> engine.RuleSet:
        return engine.RULE_SETS[self.rules]

    @property
    def is_quick(self) -> bool:
        return self.invite_code is None

    @property
    def is_open(self) -> bool:
        return self.status == MatchStatus.OPEN

    @property
    def is_lobby(self) -> bool:
        """Whether it is waiting for its host to start it."""
        return self.is_open and not self.is_quick and self.starts_at is None

    @property
    def hole_is_live(self) -> bool:
        """Whether a hole has been dealt, and has not yet ended for everyone."""
        return self.turns_at is not None

    def is_due(self, now: datetime) -> bool:
        return self.due_at is not None and self.due_at <= now


class Seat(models.Model):
    """A person's or a bot's part in a match. It outlives a deleted account, without its player."""

    # Indexed by the one_seat_per_player constraint.
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    bot = models.CharField(max_length=16, blank=True)
    rating = models.IntegerField(null=True, help_text="The player's, on joining a quick match.")
    left = models.BooleanField(default=False)
    missed = models.PositiveSmallIntegerField(default=0, help_text="Clocks missed in a row.")

    seen_at = models.DateTimeField(null=True, help_text="When its player last looked at the lobby.")

    games = models.ManyToManyField(Game, related_name="seats")
    kept_scores = models.JSONField(
        default=list, help_text="Those of a deleted account, whose games have gone with it."
    )
    ready = models.BooleanField(default=False)

    # What rivals are shown. It lags behind the truth, so that it gives no run away.
    away = models.BooleanField(default=False)
    standing = models.SmallIntegerField(
        default=0, help_text="Strokes and cards left, as of the last card. It orders the leaders."
    )
    place = models.PositiveSmallIntegerField(null=True)

    # `MatchState` gives a seat its game on the latest hole, and its strokes on those that ended.
    game: Game | None = None
    total = 0

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["match", "left", "standing", "id"], name="leaders")]
        constraints = [
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_per_player"),
            models.CheckConstraint(
                condition=Q(bot="") | Q(player=None), name="seat_is_a_person_or_a_bot"
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.pk}"

    @property
    def is_away(self) -> bool:
        return self.missed >= AWAY_AFTER_MISSED_CLOCKS


class Admission(models.Model):
    """A player for whom a seat is reserved, or one who was removed and cannot join again."""

    # Indexed by the one_admission constraint.
    match = models.ForeignKey(Match, models.CASCADE, related_name="admissions", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="match_admissions")
    admitted = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_admission")]

    def __str__(self) -> str:
        return f"Admission {self.pk}"


class Uptime(models.Model):
    """Its one row says since when players have been able to reach the service."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    since = models.DateTimeField()
    confirmed_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_uptime")]

    def __str__(self) -> str:
        return f"Up since {self.since}"


class RatingChange(models.Model):
    """The ledger: what one rated match did to one player. Each row starts where their last ended.

    A deleted player's rows stay, without the player, so that their rivals' can be worked out again.
    """

    match = models.ForeignKey(Match, models.PROTECT, related_name="rating_changes")
    # Indexed together with the id.
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="rating_changes", db_index=False
    )
    seat = models.OneToOneField(Seat, models.PROTECT, related_name="+")
    repeats = models.PositiveIntegerField(default=0, help_text="Recent matches with this rival.")
    mu_before = models.FloatField()
    sigma_before = models.FloatField()
    played_before = models.PositiveIntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    played = models.PositiveIntegerField()
    stale = models.BooleanField(default=False, help_text="It has to be worked out again.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["player", "id"], name="ledger_of_player"),
            models.Index(fields=["id"], condition=Q(stale=True), name="stale_rating_changes"),
        ]

    def __str__(self) -> str:
        return f"Rating change {self.pk}"

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def change(self) -> int:
        return self.rating - round(self.mu_before)


class Lock(models.Model):
    """A row to lock, for work that spans players who have no other row in common."""

    name = models.CharField(max_length=16, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def take(cls, name: str) -> None:
        cls.objects.select_for_update().get_or_create(name=name)
