"""Limiting guesses at a password.

They are counted for a name and an address together, so that a stranger cannot lock a player out.
The password's hash is part of the key, so a new password starts with no guesses, at every address.
"""

import hashlib

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Player
from accounts.names import name_key
from api import throttling

SCOPE = "sign_in_name"


def count_guess(request: HttpRequest, name: str) -> None:
    key = name_key(name.replace("\0", ""))  # PostgreSQL cannot compare text that holds a NUL.
    password_hash = Player.objects.filter(name_key=key).values_list("password", flat=True).first()
    throttling.hit(SCOPE, _guesser(request, key, password_hash or ""))


@receiver(user_logged_in)
def forget_wrong_guesses(request: HttpRequest, user: Player, **kwargs: object) -> None:
    throttling.forget(SCOPE, _guesser(request, user.name_key, user.password))


def _guesser(request: HttpRequest, key: str, password_hash: str) -> str:
    digest = hashlib.sha256(f"{key} {password_hash}".encode()).hexdigest()[:32]
    return f"{throttling.address_of(request)}/{digest}"
