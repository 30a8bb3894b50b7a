"""Two lanes for requests, so that hints and reviews cannot crowd out play.

Threads share the GIL about evenly, so a crowd of running requests takes play's time even if their
answers are cached or refused. Each lane therefore has a fixed number of threads. The server's own,
which are many, only wait for them, and never hold a database connection.
"""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Semaphore
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

COACHING_PATH = re.compile(rf"{settings.API_ROOT}games/[^/]+/(hint|review)/?")
TURNED_AWAY = "golf.turned_away"
"""Set on a request that got no turn. Django refuses it, so that it is logged like any other."""


class Lanes:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.play = ThreadPoolExecutor(settings.GOLF_THREADS, "play")
        # One for each solver, and one that is getting the next question ready.
        self.coaching = ThreadPoolExecutor(settings.GOLF_SOLVERS + 1, "coaching")
        self.coaching_queue = Semaphore(settings.COACHING_QUEUE)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if COACHING_PATH.fullmatch(environ["PATH_INFO"]):
            if (body := self._coach(environ, start_response)) is not None:
                return body
            environ[TURNED_AWAY] = True
        return self.play.submit(self._answer, environ, start_response).result()

    def _coach(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes] | None:
        if not self.coaching_queue.acquire(blocking=False):
            return None
        try:
            turn = self.coaching.submit(self._answer, environ, start_response)
            wait([turn], settings.SOLVER_PATIENCE_SECONDS)
            return None if turn.cancel() else turn.result()  # One that has begun is seen through.
        finally:
            self.coaching_queue.release()

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        response = self.application(environ, start_response)
        try:
            return list(response)
        finally:
            # Django gives back the database connection of the thread that closes its response.
            response.close()  # type: ignore[attr-defined]
