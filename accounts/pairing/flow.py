"""A program asks, a player approves, and the program collects its token once."""

import re
import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import NotFound

from accounts import players
from accounts.models import Pairing, Player
from accounts.names import tidy_name
from accounts.tokens import digest_of, issue_token
from api import throttling
from api.errors import PlayerGone

LIFETIME = timedelta(minutes=10)
# A program that polls late is told that its code has expired, not that it is unknown.
KEPT_AFTER_EXPIRY = timedelta(hours=1)
# The alphabet and length of RFC 8628, section 6.1: 34.6 bits, and no vowels to spell words with.
ALPHABET, LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 8
NO_SUCH_CODE = gettext_lazy(
    "That code is wrong, has expired or has been used. Ask the program for a new one."
)


class OAuthError(Exception):
    """`error` is one of the codes of RFC 6749 and RFC 8628."""

    def __init__(self, error: str, description: str) -> None:
        self.error, self.description = error, description


def begin(name: str, scope: str) -> tuple[Pairing, str]:
    """A new pairing, and the secret device code with which its program collects the token."""
    device_code = secrets.token_urlsafe(32)
    expires_at = timezone.now() + LIFETIME
    pairing = Pairing(digest=digest_of(device_code), name=name, scope=scope, expires_at=expires_at)
    while True:
        pairing.user_code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
        try:
            with transaction.atomic():
                pairing.save(force_insert=True)
        except IntegrityError:
            continue  # Another pairing has that user code.
        return pairing, device_code


def find(player: Player, user_code: str) -> Pairing:
    pairing = _open_to(player, user_code).first()
    if pairing is None:
        raise NotFound(NO_SUCH_CODE)
    return pairing


@transaction.atomic
def approve(player: Player, user_code: str) -> Pairing:
    players.lock_active(player)
    # Of two players who approve at once, the second one's UPDATE matches no row.
    _open_to(player, user_code).update(player=player)
    return find(player, user_code)


def refuse(player: Player, user_code: str) -> None:
    if not _open_to(player, user_code).update(refused=True, player=None):
        raise NotFound(NO_SUCH_CODE)


def collect(device_code: str, name: str | None) -> tuple[str, str]:
    """The token and its scope, once the pairing has been approved."""
    unknown = OAuthError("invalid_grant", _("That device code is unknown or has been used."))
    pairing = Pairing.objects.select_related("player").filter(pk=digest_of(device_code)).first()
    if pairing is None or name not in (None, pairing.name):
        raise unknown
    if pairing.expires_at <= timezone.now():
        raise OAuthError("expired_token", _("The code expired before the token was collected."))
    if pairing.refused or (pairing.player and pairing.player.banned):
        raise OAuthError("access_denied", _("The pairing was refused."))
    if pairing.player is None:
        try:
            throttling.hit("pairing_poll", pairing.pk)
        except throttling.RateLimited:
            raise OAuthError("slow_down", _("Wait longer between requests.")) from None
        raise OAuthError("authorization_pending", _("The player has not approved this yet."))
    with transaction.atomic():
        try:
            player = players.lock(pairing.player)
        except PlayerGone:
            raise unknown from None
        # Two requests may have read the row. The one whose DELETE removes it gets the token.
        deleted, _kinds = player.pairings.filter(pk=pairing.pk).delete()
        if not deleted:
            raise unknown
        return issue_token(player, pairing.name, pairing.scope), pairing.scope


def remove_expired_pairings() -> None:
    Pairing.objects.filter(expires_at__lt=timezone.now() - KEPT_AFTER_EXPIRY).delete()


def _open_to(player: Player, user_code: str) -> QuerySet[Pairing]:
    """A player still finds a code that they have approved, so that a second press does no harm."""
    letters = re.sub("[^A-Z]", "", tidy_name(user_code).upper())
    live = Pairing.objects.filter(user_code=letters, refused=False, expires_at__gt=timezone.now())
    return live.filter(Q(player=None) | Q(player=player))
