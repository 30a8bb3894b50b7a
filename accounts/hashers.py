from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

# A hash takes its whole memory cost, and the allocator keeps that much for each thread that has
# made one. Two threads of its own bound the memory in a rush of sign-ups.
_hashing = ThreadPoolExecutor(2, thread_name_prefix="argon2")


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's recommended 19 MiB; Django's default takes 100 MiB a hash."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashing.submit(super().verify, password, encoded).result()
