"""Using Redis without depending on it."""

import logging
import time
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, TypeVar

from django.core.cache.backends.redis import RedisCache
from prometheus_client import Counter
from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")

REST_SECONDS = 5

redis_failures = Counter(
    "golf_redis_failures", "Calls to Redis that failed or timed out.", registry=None
)


class Breaker:
    """After a failure, one call every few seconds tries Redis and the others do not wait for it."""

    def __init__(self) -> None:
        self._retry_at: float | None = None
        self._lock = Lock()

    def call(self, attempt: Callable[[], T], fallback: Callable[[], T]) -> T:
        # Only a retry can show that Redis is back: any other answer may be from before it went.
        is_retry = self._retry_at is not None
        if is_retry and not self._may_retry():
            return fallback()
        answered = True  # Also if the attempt raises something else, such as a refusal.
        try:
            return attempt()
        except RedisError as error:
            answered = False
            self._rest(error)
        finally:
            if answered and is_retry:
                self._retry_at = None
                logger.info("Redis is back.")
        return fallback()

    def _rest(self, error: RedisError) -> None:
        redis_failures.inc()
        with self._lock:
            if self._retry_at is None:
                logger.warning("Redis is unavailable; going on without it: %s", error)
            self._retry_at = time.monotonic() + REST_SECONDS

    def _may_retry(self) -> bool:
        with self._lock:
            if (retry_at := self._retry_at) is None:
                return True
            if time.monotonic() < retry_at:
                return False
            self._retry_at = time.monotonic() + REST_SECONDS
            return True


breaker = Breaker()


class OptionalRedisCache(RedisCache):
    """While Redis is away, `get` misses and `set` forgets."""

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return breaker.call(partial(super().get, key, default, version), lambda: default)

    def set(self, *args: Any, **kwargs: Any) -> None:
        breaker.call(partial(super().set, *args, **kwargs), lambda: None)
