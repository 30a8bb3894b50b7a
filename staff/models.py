from django.contrib.admin.models import LogEntry
from django.db import models
from django.utils import timezone


class Signature(models.Model):
    """The name that a member of staff had when they made a change, and who may not read it."""

    # With a cascade here, Django would pick a deleted account's log entries for deletion before
    # `history.keep_history` had moved them to safety.
    log_entry = models.OneToOneField(LogEntry, models.DO_NOTHING, primary_key=True)
    name = models.TextField()
    hidden_from = models.UUIDField(
        null=True, help_text="The player whom a report or a suspicion was about."
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class FormSubmission(models.Model):
    """A form that was sent to the admin, remembered so that sending it again changes nothing."""

    digest = models.CharField(max_length=64, primary_key=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    next_url = models.TextField(blank=True, help_text="Empty until the form has been handled.")
    messages = models.JSONField(default=list)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Form sent at {self.created_at}"


class DayTotals(models.Model):
    """One day's figures for the charts on the home page."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField(default=0)
    sign_ups = models.PositiveIntegerField(default=0)
    returned = models.PositiveIntegerField(
        default=0, help_text="Of those who signed up, how many played 7 to 13 days later."
    )
    holed_out = models.PositiveIntegerField(
        default=0, help_text="Of those who signed up, how many finished a hole by the next day."
    )
    games = models.JSONField(null=True, help_text="By mode. Null until it has been counted.")
    counted_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Totals of {self.date}"


class ScreenedMedal(models.Model):
    """A day whose Medal and matches the detector has read, under one version of the analysis."""

    date = models.DateField(primary_key=True)
    version = models.SmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Screening of {self.date}"
