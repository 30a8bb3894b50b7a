"""One sitting: the game on the table, and what each key does to it."""

from golf.cli.client.api import ApiError, Json
from golf.cli.client.course import Course, Outcome
from golf.cli.client.keys import ARROWS, ENTER, LEFT, RIGHT
from golf.cli.text import printable
from golf.engine.cards import a_rank
from golf.engine.line import COLUMN_MOVES, TURN

#: Where the cursor can be, from left to right.
PILES = COLUMN_MOVES + TURN
#: Refusals that mean the game has moved on without us, as on another device.
OUT_OF_DATE = ("conflict", "already_finished", "closed", "sealed")


class Session:
    game: Json

    def __init__(self, course: Course, player: Json, *, resume: bool) -> None:
        self.course, self.api, self.player = course, course.api, player
        self.round: Json | None = None
        self.outcome: Outcome | None = None
        self.cursor = PILES[0]
        self.message = ""
        self._open(resume=resume)

    @property
    def legal_moves(self) -> str:
        return self.game["position"]["legal_moves"] if self.game["status"] == "playing" else ""

    @property
    def can_go_on(self) -> bool:
        """The Medal has one attempt a day, so its result is the end."""
        return not self.legal_moves and not (self.course.mode == "medal" and self.outcome)

    def press(self, key: str) -> None:
        if key in ARROWS:
            self._move_cursor(key)
            return
        self.message = ""
        try:
            try:
                self._act(self.cursor if key == ENTER else key)
            except ApiError as error:
                if error.code not in OUT_OF_DATE:
                    raise
                self._catch_up(error)
        except ApiError as error:
            self.message = error.message

    def _act(self, key: str) -> None:
        if key == "N":
            self._go_on()
        elif self.game["status"] != "playing":
            return
        elif key in PILES:
            self._play(key)
        elif key == "U":
            self._undo()
        elif key == "H":
            self._hint()

    def _move_cursor(self, key: str) -> None:
        if key in (LEFT, RIGHT):
            self.cursor = PILES[(PILES.index(self.cursor) + (key == RIGHT or -1)) % len(PILES)]
        else:
            self.cursor = PILES[0] if self.cursor == TURN else TURN

    def _play(self, move: str) -> None:
        self.cursor = move
        position = self.game["position"]
        if move in self.legal_moves:
            self._save(self.game["moves"] + move)
        elif not self.legal_moves:
            return
        elif move == TURN:
            self.message = "The stock is empty."
        elif column := position["columns"][PILES.index(move)]:
            card, waste = a_rank(column[-1][0]), a_rank(position["waste"][0])
            self.message = f"{card[0].upper()}{card[1:]} does not play on {waste}."
        else:
            self.message = f"Column {move} is empty."

    def _undo(self) -> None:
        moves = self.game["moves"]
        if not moves:
            self.message = "There is nothing to undo."
        elif self.course.mode == "medal" and moves.endswith(TURN):
            self.message = "In the Medal a turned card stays turned."
        else:
            self._save(moves[:-1])

    def _hint(self) -> None:
        if self.course.mode == "medal":
            self.message = "There are no hints in the Medal."
            return
        hint = self.api.send("POST", f"{self._game_path}/hint", {"moves": self.game["moves"]})
        self.cursor = hint["move"] or self.cursor
        self.message = printable(hint["reason"])

    def _save(self, moves: str) -> None:
        body = {"moves": moves, "version": self.game["version"]}
        self.game = self.api.send("PUT", f"{self._game_path}/moves", body)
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

    @property
    def _game_path(self) -> str:
        return f"/games/{self.game['id']}"
