from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

# The allocator keeps about twice a hash's memory cost for each thread that has made one. A single
# thread of its own bounds the memory in a rush of sign-ups, and leaves play the other cores.
_hashing = ThreadPoolExecutor(1, thread_name_prefix="argon2")


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with less memory and more passes; Django's default takes 100 MiB a hash."""

    memory_cost = 7 * 1024
    time_cost = 5
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, password, encoded).result()
