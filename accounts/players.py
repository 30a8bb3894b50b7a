"""Making, changing and locking accounts."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.core import exceptions
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import AuthenticationFailed, ValidationError

from accounts import sql
from accounts.devices import UNKNOWN_DEVICE
from accounts.errors import Banned, NameTaken
from accounts.models import Player
from accounts.names import guest_name, name_key
from accounts.passwords import hash_new_password, possible_forms
from accounts.tokens import end_tokens, issue_token
from api.errors import PlayerGone
from languages import catalogues

WRONG_PASSWORD = gettext_lazy("The name or the password is wrong.")
PASSWORD_CHANGED = gettext_lazy("The password has just been changed.")


def register(
    username: str | None = None,
    password: str | None = None,
    *,
    device: str = UNKNOWN_DEVICE,
) -> tuple[Player, str]:
    """A new player and their token. With no password the player is a guest."""
    player = Player(
        username=username or guest_name(), guest=password is None, language=catalogues.current()
    )
    player.password = make_password(None) if password is None else _hash(password, player)
    while True:
        try:
            with transaction.atomic():
                player.save(force_insert=True)
                return player, issue_token(player, device)
        except IntegrityError:
            if username:
                raise NameTaken from None
            player.username = guest_name()


def authenticate(username: str, password: str) -> Player:
    player = Player.objects.filter(name_key=name_key(username)).first()
    if player is None:
        for form in possible_forms(password):
            make_password(form)  # This takes as long as a wrong password would.
    if player is None or not player.check_password(password):
        raise AuthenticationFailed(WRONG_PASSWORD)
    return player


def change_account(
    player: Player,
    *,
    username: str | None = None,
    password: str | None = None,
    email: str | None = None,
    language: str | None = None,
    current_password: str | None = None,
    keep_token: str | None = None,
) -> Player:
    """Apply a player's own changes. A guest who sets a password becomes a full account."""
    changes: dict[str, str] = {}
    if username is not None:
        changes["username"] = player.username = username
    if language is not None:
        changes["language"] = language
    if email is not None and email != player.email:
        if player.guest and password is None:
            raise ValidationError({"email": [_("A guest must set a password first.")]})
        changes["email"] = player.email = email
    # Whoever sets the address can reset the password, so it is guarded like the password.
    guarded = password is not None or "email" in changes
    if guarded and not player.guest:
        if current_password is not None:
            confirm_password(player, current_password)
        elif password is not None and player.check_password(password):
            password = None  # A guest is repeating the request that set it, whose answer was lost.
        else:
            needed = _("Give your current password to change your password or email address.")
            raise ValidationError({"current_password": [needed]})
    password_hash = None if password is None else _hash(password, player)

    try:
        with transaction.atomic():
            locked = lock_active(player)
            if not guarded or locked.password == player.password:
                for field, value in changes.items():
                    setattr(locked, field, value)
                locked.save(update_fields=list(changes))
                if password_hash is None:
                    return locked
                return set_password(locked, password_hash, keep_token=keep_token)
    except IntegrityError:
        raise NameTaken from None
    # The password changed while it was being checked, perhaps by a second press of the same button.
    if player.guest and password is not None and locked.check_password(password):
        return locked
    raise AuthenticationFailed(PASSWORD_CHANGED)


@transaction.atomic
def set_password(
    player: Player, password_hash: str, *, keep_token: str | None = None, remove_email: bool = False
) -> Player:
    """Every change of password comes through here.

    It ends every token but `keep_token`, and makes a guest a full account.
    """
    locked = lock(player)
    locked.password, locked.guest = password_hash, False
    if remove_email:
        locked.email = ""
    locked.save(update_fields=["password", "guest", "email"])
    end_tokens(locked, keep=keep_token)
    return locked


def lock(player: Player, *, to_delete: bool = False) -> Player:
    """A fresh copy, locked until the transaction ends. It is always the first lock taken.

    `to_delete` also holds back new rows that refer to the player, which a cascade would miss.
    """
    try:
        return Player.objects.select_for_update(no_key=not to_delete).get(pk=player.pk)
    except Player.DoesNotExist:
        raise PlayerGone from None


def lock_all(player_ids: Iterable[UUID]) -> dict[UUID, Player]:
    """Fresh copies of those who still exist, locked in the order of their ids."""
    locking = Player.objects.select_for_update(no_key=True).order_by("pk")
    return {player.pk: player for player in locking.filter(pk__in=player_ids)}


def lock_active(player: Player) -> Player:
    locked = lock(player)
    if locked.banned:
        raise Banned
    return locked


def lock_with_same_password(player: Player) -> None:
    """For what was allowed by checking the password, or by the player's having none."""
    if lock(player).password != player.password:
        raise AuthenticationFailed(PASSWORD_CHANGED)


def lock_without_reloading(player: Player) -> None:
    """The same lock and check as `lock_active`, for a caller that needs no fresh copy."""
    match sql.lock_and_read_ban(player.pk):
        case None:
            raise PlayerGone
        case True:
            raise Banned


def confirm_password(player: Player, password: str) -> None:
    if not player.check_password(password):
        raise AuthenticationFailed(_("That is not your current password."))


def _hash(password: str, player: Player) -> str:
    try:
        return hash_new_password(password, player)
    except exceptions.ValidationError as error:
        raise ValidationError({"password": error.messages}) from None
