"""The front's own refusals. Under overload they outnumber answers, so each must cost little."""

import asyncio
import logging
from contextvars import Context
from functools import lru_cache

from django.conf import settings
from rest_framework.exceptions import APIException

from api import problems
from ops.front.answers import Answer, own_answer, send_without_django
from ops.front.exchange import Exchange

logger = logging.getLogger(__name__)

LOGGED_EACH_SECOND = 20


class Refusals:
    def __init__(self) -> None:
        self._this_second = 0

    async def send(self, exchange: Exchange, error: APIException) -> None:
        if not self._this_second:
            asyncio.get_running_loop().call_later(1, self._end_second, context=Context())
        self._this_second += 1
        kind: type = type(error)
        answer = _answer(kind, str(error.detail), _wants_page(exchange))
        await send_without_django(exchange, answer, log=self._this_second <= LOGGED_EACH_SECOND)

    def _end_second(self) -> None:
        if (unlogged := self._this_second - LOGGED_EACH_SECOND) > 0:
            logger.warning("Refused %d more requests in the last second.", unlogged)
        self._this_second = 0


def _wants_page(exchange: Exchange) -> bool:
    accepted = exchange.environ.get("HTTP_ACCEPT", "")
    return "text/html" in accepted and not exchange.path.startswith(settings.API_ROOT)


@lru_cache(64)
def _answer(kind: type[APIException], detail: str, as_page: bool) -> Answer:
    if as_page:
        return own_answer(problems.render_page(kind(detail)))
    response = problems.render(kind(detail))
    response["Access-Control-Allow-Origin"] = "*"
    response["Access-Control-Expose-Headers"] = "Date, Retry-After, X-Request-ID"
    return own_answer(response)
