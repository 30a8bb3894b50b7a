"""Where a mode's games come from, and where its results are ranked."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from golf.cli.client.api import Api, ApiError, Json

TOP_OF_BOARD = 5
PERIODS = ("today", "week", "month", "all")


@dataclass(frozen=True)
class Outcome:
    """What there is to say about a finished game beyond its own result."""

    board: Json | None = None
    period: str = PERIODS[0]
    best_possible: int | None = None
    streak: int | None = None


class Course:
    def __init__(self, api: Api, catalogue: Json, mode: str, **options: str | None) -> None:
        modes = catalogue["modes"]
        if mode not in modes:
            raise ApiError(f"There is no mode {mode!r}: choose from {', '.join(modes)}.")
        self.api, self.mode = api, mode
        self._request: Json = {"mode": mode} | {key: v for key, v in options.items() if v}
        self.rule_sets: Json = catalogue["rules"]
        self.holes: int = modes[mode]["holes"]
        self.par: int | None = modes[mode]["par"]
        self.shared: bool = modes[mode]["shared"]
        self.sealed: bool = modes[mode]["sealed"]
        self.ranked: bool = modes[mode]["ranked"]

    def use_past_hole(self, day: date) -> None:
        hole = self.api.get(f"/daily/{day}")
        if hole["solution"] is None:
            raise ApiError(f"The hole of {day} can be practised from {hole['final_at']}.")
        self._request["deal"] = hole["deal"]

    def open_round(self, *, resume: bool) -> Json:
        found = self._unfinished("/me/rounds") if resume else None
        return found or self.api.send("POST", "/rounds", self._request)

    def open_game(self, *, resume: bool) -> Json:
        if resume and (found := self._unfinished("/me/games")):
            return found
        if self.shared:
            return self.api.send("POST", f"/{self.mode}/today/games", {})
        return self.api.send("POST", "/games", self._request)

    def outcome(self, game: Json) -> Outcome:
        if not self.ranked:
            # A busy solver must not stand between the player and the next hole.
            with suppress(ApiError):
                review = self.api.get(f"/games/{game['id']}/review")
                return Outcome(best_possible=review["best_strokes"])
            return Outcome()
        if not self.shared:
            return Outcome(self.board("all"), "all")
        best = self.api.get(f"/{self.mode}/{game['date']}")["best_score"]
        streak = self.api.get("/me/stats")["modes"][self.mode]["days"]["streak"]["current"]
        return Outcome(self.board("today", game["date"]), "today", best, streak)

    def board(self, period: str, day: str | None = None, *, limit: int = TOP_OF_BOARD) -> Json:
        """With `day`, the period that holds that day: a game may be finished after midnight."""
        if day:
            formats = {"today": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "all": "all"}
            period = date.fromisoformat(day).strftime(formats[period])
        return self.api.get(f"/leaderboards/{self.mode}", period=period, limit=limit)

    def _unfinished(self, path: str) -> Json | None:
        found: list[Json] = self.api.get(path, mode=self.mode, status="playing", limit=1)["results"]
        return found[0] if found else None
