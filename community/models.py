import uuid

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import Player

MAX_PAGE_LENGTH = 20_000  # In any script, its form fits within DATA_UPLOAD_MAX_MEMORY_SIZE.
MAX_NOTE_LENGTH = 500


class SiteSettings(models.Model):
    """What staff can change about the site while it runs. There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(
        max_length=30, default="Daily Golf", help_text="Shown on every page and in mail."
    )
    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="An email address or the URL of a page, where players can reach you.",
    )
    announcement = models.CharField(
        max_length=280, blank=True, help_text="Leave it empty to take it down."
    )
    announced_at = models.DateTimeField(null=True, editable=False)
    privacy = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)
    terms = models.TextField(max_length=MAX_PAGE_LENGTH, blank=True)
    invitation_only = models.BooleanField(
        # Not translated: only staff read it.
        "new players need a club's invitation",
        default=False,
        help_text="This includes guests. Everyone who already plays can go on.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site settings"
        default_permissions = ("change",)
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_row_of_settings")]

    def __str__(self) -> str:
        return "Site settings"

    @property
    def contact_url(self) -> str:
        is_address = self.contact and "://" not in self.contact
        return f"mailto:{self.contact}" if is_address else self.contact


class PushKey(models.Model):
    """The site's VAPID key pair (RFC 8292). There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    private = models.TextField(help_text="In PEM.")
    public = models.TextField(help_text="In base64url, as browsers take it.")

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_push_key")]

    def __str__(self) -> str:
        return "Push key"


class Reason(models.TextChoices):
    NAME = "name"
    CHEATING = "cheating"


class Report(models.Model):
    """One player's complaint about another, for the moderators."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports_made")
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=16, choices=Reason)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    reported_name = models.TextField(help_text="The player's name when they were reported.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["created_at"], condition=Q(closed_at=None), name="open_reports")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "player", "reason"],
                condition=Q(closed_at=None),
                name="one_open_report_per_reason",
            ),
            models.CheckConstraint(condition=~Q(reporter=F("player")), name="nobody_reports_self"),
        ]

    def __str__(self) -> str:
        return f"{self.reason} report on {self.reported_name}"
