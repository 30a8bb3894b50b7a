import pytest
from redis import RedisError

from api.breaker import Breaker


def fail():
    raise RedisError


def asks_redis(breaker):
    return breaker.call(lambda: True, lambda: False)


def test_an_answer_from_before_the_failure_does_not_end_the_rest(monkeypatch):
    monkeypatch.setattr("api.breaker.REST_SECONDS", 3600)
    breaker = Breaker()
    breaker.call(lambda: breaker.call(fail, lambda: None), lambda: None)
    assert not asks_redis(breaker)


def test_a_retry_that_ends_in_a_refusal_shows_that_redis_is_back(monkeypatch):
    def refuse():
        raise PermissionError

    breaker = Breaker()
    monkeypatch.setattr("api.breaker.REST_SECONDS", 0)
    breaker.call(fail, lambda: None)
    monkeypatch.setattr("api.breaker.REST_SECONDS", 3600)
    with pytest.raises(PermissionError):
        breaker.call(refuse, lambda: None)
    assert asks_redis(breaker)
