"""Hearing of a match's changes while the keyboard is being read."""

import threading
from collections import deque

from golf.cli.client.api import Api, ApiError, Json

RETRY_SECONDS = 1


class Follower:
    """Reads the match's stream on a thread, and polls for as long as the stream is refused."""

    def __init__(self, api: Api, match_id: str) -> None:
        self._api, self._path = api, f"/matches/{match_id}"
        # Each snapshot is whole, so only the latest matters.
        self._latest: deque[Json | ApiError] = deque(maxlen=1)
        self._stopped = threading.Event()
        threading.Thread(target=self._follow, daemon=True).start()

    def news(self) -> Json | ApiError | None:
        return self._latest.pop() if self._latest else None

    def stop(self) -> None:
        self._stopped.set()

    def _follow(self) -> None:
        while not self._stopped.is_set():
            try:
                for snapshot in self._api.events(f"{self._path}/events"):
                    if self._stopped.is_set():
                        return
                    self._latest.append(snapshot)
            except ApiError:
                self._poll()
            self._stopped.wait(RETRY_SECONDS)

    def _poll(self) -> None:
        try:
            self._latest.append(self._api.get(self._path))
        except ApiError as error:
            self._latest.append(error)
