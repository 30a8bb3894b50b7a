"""Signing in, and what becomes of the guest who was playing on that device."""

from uuid import UUID

from django.db import transaction
from rest_framework.exceptions import AuthenticationFailed

from accounts import players
from accounts.devices import UNKNOWN_DEVICE
from accounts.models import Player
from accounts.scopes import Scope
from accounts.tokens import find_token, issue_token
from leaderboards.clubs import joining
from matches import departures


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
        if guest_id and (guest := locked.get(guest_id)) and guest.guest and not guest.banned:
            merge_guest(guest, account)
        return account, issue_token(account, device)


def merge_guest(guest: Player, account: Player) -> None:
    """Give the account all that the guest has. Both are locked, and the calls are in lock order."""
    joining.take_guests_places(guest, account)
    departures.take_guests_seats(guest, account)


def _holder_of(guest_token: str) -> UUID | None:
    token = find_token(guest_token) if guest_token else None
    return token.player_id if token and token.scope == Scope.FULL else None
