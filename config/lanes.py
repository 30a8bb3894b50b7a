"""Two lanes for requests, so that hints and reviews cannot crowd out play.

Threads share the GIL about evenly, so a crowd of running requests takes play's time even if their
answers are cached or refused. A request that waits for its turn has no database connection and
costs only a sleeping thread. A view chooses the narrow lane with `lane = "coaching"`.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Semaphore
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts.errors import Unavailable
from config import problems
from config.logs import Handler
from golf import solving

play = Semaphore(settings.GOLF_THREADS)
# One for each solver, and one that is getting the next question ready.
coaching = Semaphore(settings.GOLF_SOLVERS + 1)
coaching_queue = Semaphore(settings.COACHING_QUEUE)


class TakeTurns:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with ExitStack() as turn:
            request.META["golf.turn"] = turn
            return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        is_coaching = getattr(getattr(view, "cls", None), "lane", None) == "coaching"
        try:
            request.META["golf.turn"].enter_context(_coaching_turn() if is_coaching else play)
        except Unavailable as refusal:
            return problems.render(refusal)
        return None


@contextmanager
def _coaching_turn() -> Iterator[None]:
    with solving.place_in(coaching_queue), solving.place_in(coaching, solving.PATIENCE_SECONDS):
        yield
