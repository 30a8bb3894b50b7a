"""One sitting: the game on the table, and what each key does to it."""

from dataclasses import replace

from golf.cli.client.api import ApiError, Json
from golf.cli.client.controls import PILES, Controls
from golf.cli.client.course import PERIODS, Course, Outcome
from golf.cli.text import printable


class Session(Controls):
    def __init__(self, course: Course, player: Json, *, resume: bool) -> None:
        super().__init__(course.api, player, course.rule_sets)
        self.course = course
        self.round: Json | None = None
        self.outcome: Outcome | None = None
        self._open(resume=resume)

    @property
    def can_go_on(self) -> bool:
        """A sealed mode has one attempt a day, so its result is the end."""
        return not self.legal_moves and not (self.course.sealed and self.outcome)

    def _act(self, key: str) -> None:
        if key == "N":
            self._go_on()
        elif key == "T" and self.outcome and self.outcome.board:
            self._next_table(self.outcome)
        elif self.game["status"] != "playing":
            return
        elif key in PILES:
            self._play(key)
        elif key == "U":
            self._undo(sealed=self.course.sealed)
        elif key == "H":
            self._hint()

    def _next_table(self, outcome: Outcome) -> None:
        period = PERIODS[(PERIODS.index(outcome.period) + 1) % len(PERIODS)]
        board = self.course.board(period, self.game["date"])
        self.outcome = replace(outcome, board=board, period=period)

    def _hint(self) -> None:
        if self.course.sealed:
            self.message = "There are no hints in this game."
            return
        hint = self.api.send("POST", f"{self._game_path}/hint", {"moves": self.game["moves"]})
        self.cursor = hint["move"] or self.cursor
        self.message = printable(hint["reason"])

    def _save(self, moves: str) -> None:
        super()._save(moves)
        self._settle()

    def _settle(self) -> None:
        """A hole that is over is scored at once, except in a round, where it can be undone."""
        if not self.legal_moves and self.game["status"] != "expired" and self.round is None:
            self._finish()

    def _finish(self) -> None:
        if self.game["status"] == "playing":
            body = {"moves": self.game["moves"]}
            self.game = self.api.send("POST", f"{self._game_path}/score", body)
        if self.round is not None:
            self.round = self.api.get(f"/rounds/{self.round['id']}")
            if self.round["status"] == "playing":
                self._next_hole(self.round)
                return
        self.outcome = self.course.outcome(self.game)

    def _go_on(self) -> None:
        if self.legal_moves:
            self.message = "Finish this hole first."
        elif self.outcome is None and self.game["status"] != "expired":
            self._finish()
        elif self.can_go_on:
            self._open(resume=False)

    def _open(self, *, resume: bool) -> None:
        if self.course.holes > 1:
            self._next_hole(self.course.open_round(resume=resume))
        else:
            self.game = self.course.open_game(resume=resume)
        self.outcome, self.cursor = None, PILES[0]
        if self.game["moves"] and self.legal_moves:
            self.message = "Resumed where you left off."
        self._settle()

    def _next_hole(self, round_: Json) -> None:
        self.game = self.api.send("POST", f"/rounds/{round_['id']}/games", {})
        self.round, self.cursor = round_, PILES[0]

    def _catch_up(self, refusal: ApiError) -> None:
        seen = self.game["version"]
        self.game = self.api.get(self._game_path)
        if self.game["version"] != seen and self.game["status"] != "expired":
            self.message = "This game moved on elsewhere. Here is where it stands."
        else:
            self.message = refusal.message
        self._settle()
