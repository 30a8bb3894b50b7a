"""A board is only a name, such as `daily:2027-01-05` or `easy:all`; see `spans.board_name`."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import Player
from golf.models import Game, Round
from languages.catalogues import ENGLISH
from leaderboards.clubs.roles import Place, Role, roles_of


class Entry(models.Model):
    """A player's best attempt on a board, their total in a season, or their rating.

    Only `ranking` writes entries, and it keeps the counts in step. The foreign keys are
    protected, because a cascading delete would skip the counts.
    """

    board = models.CharField(max_length=48)
    # Indexed by the one_entry_per_board constraint.
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries", db_index=False)
    sort_key = models.IntegerField(help_text="Lower always wins: strokes, or minus the points.")
    achieved_at = models.DateTimeField()
    game = models.ForeignKey(
        Game, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    round = models.ForeignKey(
        Round, models.PROTECT, null=True, related_name="entries", db_index=False
    )
    days = models.PositiveIntegerField(null=True, help_text="In a season, the days played.")
    month_points = models.PositiveIntegerField(
        null=True, help_text="In a month, the points of every day and not only of the best."
    )

    class Meta:
        verbose_name_plural = "entries"
        # Each entry is in only one of the partial indexes at most, which keeps writes cheap.
        indexes = [
            models.Index(fields=["board", "sort_key", "achieved_at", "player"], name="board_order"),
            models.Index(fields=["game"], condition=Q(game__isnull=False), name="entry_game"),
            models.Index(fields=["round"], condition=Q(round__isnull=False), name="entry_round"),
            models.Index(
                fields=["player"], condition=Q(month_points__isnull=False), name="entry_months"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["player", "board"], name="one_entry_per_board"),
            models.CheckConstraint(
                condition=Q(game__isnull=False, round=None, days=None)
                | Q(game=None, round__isnull=False, days=None)
                | Q(game=None, round=None, days__isnull=False),
                name="entry_has_game_round_or_days",
            ),
        ]

    def __str__(self) -> str:
        return f"Entry on {self.board}"


class ScoreCount(models.Model):
    """How many players on a board have a score. A rank is one plus the better counts."""

    board = models.CharField(max_length=48)
    sort_key = models.IntegerField()
    # Signed, because one upsert carries both arrivals and departures, and checks see each change.
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "sort_key"], name="one_count_per_score")
        ]

    def __str__(self) -> str:
        return f"{self.players} at {self.sort_key} on {self.board}"


class Withdrawal(models.Model):
    """Hides a board. Its entries are still kept up, so bringing it back is exact and instant."""

    board = models.CharField(max_length=48, primary_key=True)

    def __str__(self) -> str:
        return f"Withdrawal of {self.board}"


class Recount(models.Model):
    """A hole that was voided or restored, whose players' seasons are not all up to date yet."""

    board = models.CharField(max_length=48)
    due_at = models.DateTimeField()
    place = models.JSONField(default=list, help_text="The last row of the board that is done.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Recount after {self.board}"


class Suspicion(models.Model):
    """The detector's case on a player. Staff rule on it, and a club's organisers may see it."""

    #: The cases that no one has ruled on, here or by a ban from the player's page.
    WAITING = Q(closed_at=None, player__banned=False)

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    evidence = models.FloatField()
    holes = models.PositiveSmallIntegerField()
    first_day = models.DateField()
    last_day = models.DateField()
    flagged_at = models.DateTimeField(db_index=True)
    closed_at = models.DateTimeField(null=True)
    judged_through = models.DateField(null=True, help_text="The last day that staff have ruled on.")
    of_peeking = models.BooleanField(
        default=False, help_text="It is from when a Medal had one stock, which could be learned."
    )

    class Meta:
        default_permissions = ()
        verbose_name = "suspect"

    def __str__(self) -> str:
        return f"Case of {self.player}"


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=40)
    invite_code = models.CharField(max_length=32, unique=True)
    approval = models.BooleanField(default=False, help_text="Those who join wait to be admitted.")
    language = models.CharField(max_length=16, default=ENGLISH, db_default=ENGLISH)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name

    @property
    def members(self) -> list[Player]:
        """Longest-standing first."""
        return [membership.player for membership in self.memberships.all()]

    @property
    def roles(self) -> dict[uuid.UUID, Role]:
        places = self.memberships.all()
        return roles_of(
            [Place(one.player_id, one.role, one.appointed_at, one.player.can_act) for one in places]
        )

    def role_of(self, player: Player) -> Role | None:
        return self.roles.get(player.pk)

    @property
    def owner(self) -> Player:
        roles = self.roles
        for member in self.members:
            if roles.get(member.pk) == Role.OWNER:
                return member
        raise NotFound(_("That club has just ended."))


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    # Protected so that no club is left empty: `clubs.leave` ends it with its last member.
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    appointed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership"),
            models.UniqueConstraint(
                fields=["club"], condition=Q(role=Role.OWNER), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class JoinRequest(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="requests", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="join_requests")
    asked_at = models.DateTimeField(default=timezone.now)
    removed_before = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_join_request")]

    def __str__(self) -> str:
        return f"{self.player}, waiting to join {self.club}"


class Ending(models.TextChoices):
    LEFT = "left"
    REMOVED = "removed"
    STRUCK_OFF = "struck_off"


class PastMembership(models.Model):
    """Kept so that a club's honours do not change when a member leaves."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="past_memberships")
    # The database's check would lock the player after the club, which is the wrong order. The
    # club's lock does its job: a deletion takes that lock before it removes these rows.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="past_memberships", db_constraint=False
    )
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField(default=timezone.now)
    ending = models.CharField(max_length=16, choices=Ending, default=Ending.LEFT)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.player}, once in {self.club}"
