"""A sitting at a match: its lobby, its holes and its finish."""

import math
import time
from datetime import datetime

from golf.cli.client.api import Api, ApiError, Json
from golf.cli.client.controls import PILES, Controls
from golf.cli.client.match.entering import UNFINISHED, seat_of
from golf.cli.client.match.follower import Follower
from golf.engine.line import TURN


class MatchSession(Controls):
    def __init__(self, api: Api, player: Json, catalogue: Json, match: Json) -> None:
        super().__init__(api, player, catalogue["rules"])
        self.bot_keys = {str(key): bot for key, bot in enumerate(catalogue["matches"]["bots"], 1)}
        self.match, self.game = match, {}
        self.has_left = False
        self.connection_fault = ""
        self._follower = Follower(api, match["id"])
        self._asked_to_leave = False
        self._drawn_second = 0
        self._take(match)

    @property
    def seat(self) -> Json:
        return seat_of(self.match, self.player)

    @property
    def is_over(self) -> bool:
        return self.has_left or self.match["status"] not in UNFINISHED

    @property
    def in_lobby(self) -> bool:
        return self.match["status"] == "open" and not self.is_over

    @property
    def at_table(self) -> bool:
        in_hole = self.match["status"] == "playing" and not self.match["next_hole_at"]
        return in_hole and bool(self.game) and not self.is_over

    @property
    def can_move(self) -> bool:
        return self.at_table and self.game["status"] == "playing" and not self.seat["ready"]

    @property
    def legal_moves(self) -> str:
        return super().legal_moves if self.can_move else ""

    @property
    def can_start(self) -> bool:
        return self.in_lobby and self.match["host"] == self.player["id"]

    @property
    def can_add_bot(self) -> bool:
        is_offered = self.in_lobby and self.seconds_until("bot_offer_at") == 0
        return self.can_start or is_offered

    def seconds_until(self, field: str) -> int | None:
        """By the server's clock, since this machine's may be wrong."""
        if not self.match[field]:
            return None
        then, now = (datetime.fromisoformat(self.match[name]) for name in (field, "now"))
        return max(0, math.ceil((then - now).total_seconds() - self._age))

    def tick(self) -> bool:
        news = self._follower.news()
        if isinstance(news, ApiError):
            self.connection_fault = "" if self.is_over else news.message
        elif news:
            self.connection_fault = ""
            self._take(news)
        second, self._drawn_second = self._drawn_second, int(self._age)
        return news is not None or second != self._drawn_second

    @property
    def _age(self) -> float:
        return time.monotonic() - self._taken_at

    def _take(self, match: Json) -> None:
        """Answers and events arrive out of step, so whichever copy is newer stays."""
        if match["id"] != self.match["id"]:  # This is a rematch, or a quick match just paired.
            self._follower.stop()
            self._follower = Follower(self.api, match["id"])
        elif match["version"] < self.match["version"]:
            return
        stage = ("id", "status", "hole", "turned", "next_hole_at")
        if any(match[field] != self.match[field] for field in stage):
            self.message, self._asked_to_leave = "", False
        self.match, self._taken_at = match, time.monotonic()
        self.has_left = self.seat.get("left", True)
        game = match["game"] or {}
        if game.get("id") != self.game.get("id"):
            self.game, self.cursor = game, PILES[0]
        elif game and game["version"] >= self.game["version"]:
            self.game = game

    def _act(self, key: str) -> None:
        confirmed, self._asked_to_leave = self._asked_to_leave, False
        if key == "L" and not self.is_over:
            self._leave(confirmed=confirmed)
        elif key == "N" and self.can_start:
            self._post("start")
        elif key == "N" and self.match["status"] == "finished":
            self._post("rematch")
        elif key in self.bot_keys and self.can_add_bot:
            self._post("bots", bot=self.bot_keys[key])
        elif not self.can_move:
            return
        elif key == TURN:
            self._say_ready()
        elif key in PILES:
            self._play(key)
            if not any(self.game["position"]["columns"]):
                self._say_ready()
        elif key == "U":
            self._undo(sealed=True)

    def _say_ready(self) -> None:
        body = {"moves": self.game["moves"]}
        self._take(self.api.send("POST", f"{self._game_path}/ready", body))

    def _leave(self, *, confirmed: bool) -> None:
        if confirmed:
            is_search = self.in_lobby and self.match["quick"]  # A rival may have just arrived.
            self.api.send("DELETE", "/matches/quick" if is_search else f"{self._path}/players/me")
            self.has_left = True
        else:
            self._asked_to_leave = True
            self.message = f"Press L again to {'leave' if self.in_lobby else 'concede'} the match."

    def _post(self, action: str, **body: str) -> None:
        self._take(self.api.send("POST", f"{self._path}/{action}", body))

    def _catch_up(self, refusal: ApiError) -> None:
        self._take(self.api.get(self._path))
        self.message = refusal.message

    @property
    def _path(self) -> str:
        return f"/matches/{self.match['id']}"
