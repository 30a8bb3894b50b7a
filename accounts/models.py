import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts import guests, names, passwords
from accounts.devices import UNKNOWN_DEVICE
from accounts.errors import NameTaken
from accounts.scopes import Scope
from languages.catalogues import ENGLISH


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
    # It is empty, and stands for English, in an account from before there were languages.
    language = models.CharField(max_length=16, blank=True, default=ENGLISH, db_default="")
    guest = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    is_staff = models.BooleanField("staff", default=False, help_text="Can sign in to the admin.")
    joined_at = models.DateTimeField(default=timezone.now, db_index=True)
    # A guest's last visit, to within a day. It is null once the guest has signed out for good.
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

    def check_password(self, raw_password: str | None) -> bool:
        if raw_password is None:
            return False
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


class Pairing(models.Model):
    """A program's request for a token. Only the hash of its device code is stored."""

    NAME_LENGTH = 60

    digest = models.CharField(max_length=64, primary_key=True)
    user_code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=NAME_LENGTH)
    scope = models.CharField(max_length=8, choices=Scope)
    expires_at = models.DateTimeField(db_index=True)
    # The player who has approved it.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="pairings")
    refused = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(condition=~models.Q(scope="full"), name="pairing_is_scoped")
        ]

    def __str__(self) -> str:
        return f"Pairing of {self.name}"

    @property
    def shown_code(self) -> str:
        return f"{self.user_code[:4]}-{self.user_code[4:]}"


class Token(models.Model):
    """The sign-in of one device or program. Only the hash of its secret is stored."""

    ID_LENGTH = 20

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=Pairing.NAME_LENGTH, db_default=UNKNOWN_DEVICE)
    scope = models.CharField(max_length=8, choices=Scope, db_default=Scope.FULL.value)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of {self.created_at:%Y-%m-%d %H:%M}"

    @property
    def public_id(self) -> str:
        """The start of the hash, from which nobody can work back to the secret."""
        return self.digest[: self.ID_LENGTH]
