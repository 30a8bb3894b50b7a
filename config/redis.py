"""Using Redis without depending on it."""

import logging
import time
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, TypeVar

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from config.metrics import redis_failures

logger = logging.getLogger(__name__)

T = TypeVar("T")

REST_SECONDS = 5


class Breaker:
    """After a failure, one call every few seconds tries Redis and the others do not wait for it."""

    def __init__(self) -> None:
        self._retry_at: float | None = None
        self._lock = Lock()

    def call(self, attempt: Callable[[], T], fallback: Callable[[], T]) -> T:
        if not self._may_try():
            return fallback()
        failure = None
        try:
            return attempt()
        except RedisError as error:
            failure = str(error)
        finally:
            # Redis has also answered if the attempt raised something else, such as a refusal.
            self._record(failure)
        return fallback()

    def _record(self, failure: str | None) -> None:
        with self._lock:
            was_up = self._retry_at is None
            self._retry_at = None if failure is None else time.monotonic() + REST_SECONDS
        if failure is not None:
            redis_failures.inc()
            if was_up:
                logger.warning("Redis is unavailable; going on without it: %s", failure)
        elif not was_up:
            logger.info("Redis is back.")

    def _may_try(self) -> bool:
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
