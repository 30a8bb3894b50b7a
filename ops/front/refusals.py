"""The front's own refusals. Under overload they outnumber answers, so each must cost little."""

import asyncio
import logging
from contextvars import Context
from functools import lru_cache

from django.conf import settings
from django.utils.translation import gettext_noop
from rest_framework.exceptions import APIException

from api import problems
from languages.catalogues import speaking
from languages.choosing import accepted
from languages.wording import reworded
from ops.front.answers import Answer, own_answer, send_without_django
from ops.front.exchange import Exchange

logger = logging.getLogger(__name__)

LOGGED_EACH_SECOND = 20
TOO_SLOW = gettext_noop("The body did not arrive within {n} seconds.")


class Refusals:
    def __init__(self) -> None:
        self._this_second = 0

    async def send(self, exchange: Exchange, error: APIException) -> None:
        if not self._this_second:
            asyncio.get_running_loop().call_later(1, self._end_second, context=Context())
        self._this_second += 1
        language = accepted(exchange.environ.get("HTTP_ACCEPT_LANGUAGE", ""))
        kind: type = type(error)
        answer = _answer(kind, str(error.detail), _wants_page(exchange), language)
        await send_without_django(exchange, answer, log=self._this_second <= LOGGED_EACH_SECOND)

    def _end_second(self) -> None:
        if (unlogged := self._this_second - LOGGED_EACH_SECOND) > 0:
            logger.warning("Refused %d more requests in the last second.", unlogged)
        self._this_second = 0


def _wants_page(exchange: Exchange) -> bool:
    types = exchange.environ.get("HTTP_ACCEPT", "")
    return "text/html" in types and not exchange.path.startswith(settings.API_ROOT)


@lru_cache(256)
def _answer(kind: type[APIException], english: str, as_page: bool, language: str) -> Answer:
    with speaking(language):
        error = kind(reworded(english, [TOO_SLOW]))
        response = problems.render_page(error) if as_page else problems.render(error)
    response["Content-Language"] = language
    if not as_page:
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Expose-Headers"] = "Date, Retry-After, X-Request-ID"
    return own_answer(response)
