"""Limiting guesses at a password.

They are counted for a name and an address together, so that a stranger cannot lock a player out.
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
    throttling.hit(SCOPE, _guesser(request, name))


@receiver(user_logged_in)
def forget_wrong_guesses(request: HttpRequest, user: Player, **kwargs: object) -> None:
    throttling.forget(SCOPE, _guesser(request, user.username))


def _guesser(request: HttpRequest, name: str) -> str:
    digest = hashlib.sha256(name_key(name).encode()).hexdigest()[:32]
    return f"{throttling.address_of(request)}/{digest}"
