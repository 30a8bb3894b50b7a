from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore
from typing import TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher

from api.database import give_back_connection
from api.errors import SERVER_BUSY, Unavailable

T = TypeVar("T")

# The allocator keeps about twice a hash's memory cost for each thread that has made one. A single
# thread of its own bounds the memory in a rush of sign-ups, and leaves play the other cores.
_hashing = ThreadPoolExecutor(1, thread_name_prefix="argon2")
# A crowd waits in the front, on no thread. This bounds those that reach here some other way.
_places = Semaphore(16)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with less memory and more passes; Django's default takes 100 MiB a hash.

    OWASP's Password Storage Cheat Sheet lists m=7168, t=5, p=1 among five equally strong minimums:
    https://cheatsheetseries.owasp.org/cheatsheets/Password_Storage_Cheat_Sheet.html#argon2id
    """

    memory_cost = 7 * 1024
    time_cost = 5
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _in_turn(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _in_turn(super().verify, password, encoded)


def _in_turn(hash_function: Callable[..., T], *arguments: str) -> T:
    if not _places.acquire(blocking=False):
        raise Unavailable(SERVER_BUSY)
    try:
        give_back_connection()
        return _hashing.submit(hash_function, *arguments).result()
    finally:
        _places.release()
