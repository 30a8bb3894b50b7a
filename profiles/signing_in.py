"""Signing in, and what becomes of the guest who was playing on that device."""

from uuid import UUID

from django.db import transaction
from rest_framework.exceptions import AuthenticationFailed

from accounts import players
from accounts.devices import UNKNOWN_DEVICE
from accounts.models import Player
from accounts.scopes import Scope
from accounts.tokens import digest_of, find_token, issue_token
from notifications.reminders.subscribing import take_guests_reminders
from profiles.merging import merge_guest


def sign_in(
    username: str, password: str, guest_token: str = "", *, device: str = UNKNOWN_DEVICE
) -> tuple[Player, str]:
    account = players.authenticate(username, password)
    guest_id = _holder_of(guest_token)
    with transaction.atomic():
        locked = players.lock_all([account.pk, guest_id] if guest_id else [account.pk])
        # A password change ends all tokens, so none may be issued on a check made before it.
        if players.lock_active(account).password != account.password:
            raise AuthenticationFailed(players.WRONG_PASSWORD)
        secret = issue_token(account, device)
        if guest_id and (guest := locked.get(guest_id)) and guest.guest and not guest.banned:
            merge_guest(guest, account)
            take_guests_reminders(guest, account.tokens.get(pk=digest_of(secret)))
        return account, secret


def _holder_of(guest_token: str) -> UUID | None:
    token = find_token(guest_token) if guest_token else None
    return token.player_id if token and token.scope == Scope.FULL else None
