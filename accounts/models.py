import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts import guests, names, passwords
from accounts.errors import NameTaken


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.name_key(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        player = self.model(username=username, is_staff=True, is_superuser=True)
        player.set_password(password)
        player.full_clean()
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(
        max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_name]
    )
    name_key = models.TextField(unique=True, editable=False)
    name_shape = models.TextField(unique=True, editable=False)
    email = models.EmailField(blank=True)
    guest = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    is_staff = models.BooleanField("staff", default=False, help_text="Can sign in to the admin.")
    joined_at = models.DateTimeField(default=timezone.now, db_index=True)
    # A guest's last visit, to within a week. It is null once the guest has signed out for good.
    seen_at = models.DateTimeField(default=timezone.now, null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        permissions = [
            ("ban_player", "Can ban and unban a player"),
            ("reset_password", "Can reset a player's password"),
        ]
        # The admin lists these few among millions.
        indexes = [
            models.Index(fields=["joined_at"], condition=models.Q(banned=True), name="bans"),
            models.Index(fields=["joined_at"], condition=models.Q(is_staff=True), name="staff"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or "username" in fields:
            self.name_key = names.name_key(self.username)
            self.name_shape = names.name_shape(self.username)
            if fields is not None:
                kwargs["update_fields"] = [*fields, "name_key", "name_shape"]
        super().save(*args, **kwargs)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return names.tidy_name(username) if isinstance(username, str) else username

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and passwords.normal_form(raw_password))

    def check_password(self, raw_password: str) -> bool:
        return any(map(super().check_password, passwords.possible_forms(raw_password)))

    def clean(self) -> None:
        super().clean()
        if self.name_is_taken():
            raise ValidationError({"username": NameTaken.default_detail})

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not self.banned

    @property
    def can_act(self) -> bool:
        return guests.can_act(banned=self.banned, guest=self.guest, seen_at=self.seen_at)

    def name_is_taken(self) -> bool:
        same = models.Q(name_key=names.name_key(self.username))
        alike = models.Q(name_shape=names.name_shape(self.username))
        return Player.objects.filter(same | alike).exclude(pk=self.pk).exists()


class Token(models.Model):
    """One device's sign-in. Only the hash of its secret is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of {self.created_at:%Y-%m-%d %H:%M}"
