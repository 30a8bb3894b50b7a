"""Where a mode's games come from, and where its results are ranked."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from golf.cli.client.api import Api, ApiError, Json

SHARED_MODES = ("daily", "medal")
TOP_OF_BOARD = 5


@dataclass(frozen=True)
class Outcome:
    """What there is to say about a finished game beyond its own result."""

    board: Json | None = None
    best_possible: int | None = None
    streak: int | None = None


class Course:
    def __init__(self, api: Api, mode: str, **options: str | None) -> None:
        self.api = api
        self.mode = mode
        self._request: Json = {"mode": mode} | {key: v for key, v in options.items() if v}
        catalogue = api.get("/modes")
        try:
            modes = {entry["mode"]: entry for entry in catalogue["modes"]}
            self.rule_sets: Json = catalogue["rules"]
        except (KeyError, TypeError) as error:
            raise api.not_golf() from error
        if mode not in modes:
            raise ApiError(f"There is no mode {mode!r}: choose from {', '.join(modes)}.")
        self.holes: int = modes[mode]["holes"]
        self.par: int | None = modes[mode]["par"]
        self.scoring: str = modes[mode]["scoring"]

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
        if self.mode in SHARED_MODES:
            return self.api.send("POST", f"/{self.mode}/today/games", {})
        return self.api.send("POST", "/games", self._request)

    def outcome(self, game: Json) -> Outcome:
        if self.mode == "practice":
            # A busy solver must not stand between the player and the next hole.
            with suppress(ApiError):
                review = self.api.get(f"/games/{game['id']}/review")
                return Outcome(best_possible=review["best_strokes"])
            return Outcome()
        period = game["date"] if self.mode in SHARED_MODES else "all"
        board = self.api.get(f"/leaderboards/{self.mode}", period=period, limit=TOP_OF_BOARD)
        if self.mode != "daily":
            return Outcome(board)
        best = self.api.get(f"/daily/{game['date']}")["best_score"]
        return Outcome(board, best, self.api.get("/me/stats")["streak"]["current"])

    def _unfinished(self, path: str) -> Json | None:
        found: list[Json] = self.api.get(path, mode=self.mode, status="playing", limit=1)["results"]
        return found[0] if found else None
