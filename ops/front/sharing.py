"""Who a request is from, and how much of anything limited they may take."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from api.errors import Unavailable
from api.throttling import PLAYER, address_in

KNOWN_TOKENS = 10_000


class Caller(NamedTuple):
    name: str
    is_player: bool
    """If not, this is an address, which a whole office may share."""


class Callers:
    """A token counts as its address until Django accepts it, so inventing one gains nothing."""

    def __init__(self) -> None:
        self._players: OrderedDict[int, Caller] = OrderedDict()

    def of(self, environ: WSGIEnvironment) -> Caller:
        return self._players.get(_token(environ)) or Caller(address_in(environ), is_player=False)

    def learn_from(self, answered: WSGIEnvironment) -> None:
        if player := answered.get(PLAYER):
            self._players[token := _token(answered)] = Caller(player, is_player=True)
            self._players.move_to_end(token)
            if len(self._players) > KNOWN_TOKENS:
                self._players.popitem(last=False)


def _token(environ: WSGIEnvironment) -> int:
    return hash(environ.get("HTTP_AUTHORIZATION"))


def may_take_another(held: int, free: int) -> bool:
    """One caller can so fill half of the places, the next a half of the rest, and so on."""
    return held < free


class Places:
    """Room for only so many of something at once."""

    def __init__(self, most: int, refusal: str) -> None:
        self._most, self._refusal = most, refusal
        self._held: Counter[Caller] = Counter()

    @contextmanager
    def one_for(self, caller: Caller) -> Iterator[None]:
        if not may_take_another(self._held[caller], self._most - self._held.total()):
            raise Unavailable(self._refusal)
        self._held[caller] += 1
        try:
            yield
        finally:
            give_back(self._held, caller)


def give_back(held: Counter[Caller], caller: Caller) -> None:
    held[caller] -= 1
    if not held[caller]:
        del held[caller]
