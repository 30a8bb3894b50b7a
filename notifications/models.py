import base64
import secrets
import uuid

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player, Token
from leaderboards.models import Club

MAX_URL_LENGTH = 500


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class Format(models.TextChoices):
    STANDARD = "standard"
    SLACK = "slack"
    DISCORD = "discord"


class Webhook(models.Model):
    """Where a club's news is posted. It belongs to the club, whoever owns that."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="webhooks")
    url = models.CharField(max_length=MAX_URL_LENGTH)
    format = models.CharField(max_length=16, choices=Format)
    secret = models.CharField(max_length=64, default=new_secret)
    site_url = models.TextField(help_text="This site's address, for the links in its messages.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    disabled_at = models.DateTimeField(null=True)
    ready_at = models.DateTimeField(default=timezone.now, help_text="Nothing is sent before this.")

    last_event = models.CharField(max_length=32, blank=True)
    last_attempt_at = models.DateTimeField(null=True)
    last_success_at = models.DateTimeField(null=True)
    last_status = models.PositiveSmallIntegerField(null=True, help_text="Null if none came back.")
    last_error = models.TextField(blank=True)

    class Meta:
        default_permissions = ("view", "delete")

    def __str__(self) -> str:
        """The URL is left out, because whoever knows it can post to the channel."""
        return f"{self.get_format_display()} webhook of {self.club}"

    @property
    def active(self) -> bool:
        return self.disabled_at is None


@receiver(pre_delete, sender=Webhook)
def lock_before_deleting(instance: Webhook, **kwargs: object) -> None:
    """A sender locks the webhook before its messages, and a cascade would do the reverse."""
    Webhook.objects.select_for_update().filter(pk=instance.pk).exists()


class Reminder(models.Model):
    """One browser's subscription to pushes. It ends with the sign-in that made it."""

    ENDPOINT_LENGTH = 2000

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    # Indexed by the one_reminder_per_browser constraint.
    player = models.ForeignKey(Player, models.CASCADE, related_name="reminders", db_index=False)
    token = models.ForeignKey(Token, models.CASCADE, related_name="reminders")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH, db_index=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    site_url = models.TextField(help_text="This site's address, for the links in its pushes.")
    hour = models.PositiveSmallIntegerField()
    time_zone = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(db_index=True, help_text="When its hour next comes.")
    reminded_on = models.DateField(null=True, help_text="The last hole that it told of.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "endpoint"], name="one_reminder_per_browser"),
            models.CheckConstraint(condition=Q(hour__lt=24), name="reminder_hour_is_in_a_day"),
        ]

    def __str__(self) -> str:
        """The endpoint is left out, because it names one browser to whoever sees it."""
        return f"Reminder {self.pk.hex[:8]}"


class Push(models.TextChoices):
    """The events of the messages that go to a reminder."""

    DAY = "push.day"
    TEE_TIME = "push.tee_time"
    TEST = "push.test"


class State(models.TextChoices):
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"
    DROPPED = "dropped"


class Message(models.Model):
    """A row of the outbox: a post to a webhook, a push, or else a mail."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    webhook = models.ForeignKey(Webhook, models.CASCADE, null=True, related_name="messages")
    event = models.CharField(max_length=32)
    news_key = models.CharField(max_length=80, blank=True, help_text="The news that it carries.")
    content = models.JSONField(
        encoder=DjangoJSONEncoder, help_text="Erased once the message is no longer waiting."
    )
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    due_at = models.DateTimeField(null=True, default=timezone.now)
    expires_at = models.DateTimeField()
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        default_permissions = ("view",)
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="messages_due")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["webhook", "news_key"], condition=~Q(news_key=""), name="news_is_sent_once"
            ),
            models.CheckConstraint(
                condition=Q(state=State.WAITING, due_at__isnull=False)
                | (~Q(state=State.WAITING) & Q(due_at=None)),
                name="message_is_due_while_waiting",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.event} message {self.pk.hex[:8]}"

    @property
    def is_push(self) -> bool:
        return self.event in Push.values


IS_PUSH = Q(event__in=Push.values)
IS_MAIL = Q(webhook=None) & ~IS_PUSH


class QueuedNews(models.Model):
    """Marks a piece of news as queued for the webhooks, or the reminder, that should get it."""

    key = models.CharField(max_length=80, primary_key=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class Hold(models.Model):
    """While this row exists the outbox sends nothing: the data is a copy, and not the live site."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_hold")]

    def __str__(self) -> str:
        return "Hold on the outbox"
