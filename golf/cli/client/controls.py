"""What the keys do to the game on the table, whether it is played alone or in a match."""

from abc import ABC, abstractmethod

from golf.cli.client.api import Api, ApiError, Json
from golf.cli.client.keys import ARROWS, ENTER, LEFT, RIGHT
from golf.engine.cards import a_rank
from golf.engine.line import COLUMN_MOVES, TURN

#: Where the cursor can be, from left to right.
PILES = COLUMN_MOVES + TURN
#: Refusals that mean the game has moved on without us, as on another device.
OUT_OF_DATE = ("conflict", "already_finished", "closed", "sealed")


class Controls(ABC):
    game: Json

    def __init__(self, api: Api, player: Json, rule_sets: Json) -> None:
        self.api, self.player, self.rule_sets = api, player, rule_sets
        self.cursor = PILES[0]
        self.message = ""

    @property
    def legal_moves(self) -> str:
        return self.game["position"]["legal_moves"] if self.game["status"] == "playing" else ""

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

    def tick(self) -> bool:
        """Take in what has happened without a key press, and say whether the screen has changed."""
        return False

    @abstractmethod
    def _act(self, key: str) -> None: ...

    @abstractmethod
    def _catch_up(self, refusal: ApiError) -> None: ...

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

    def _undo(self, *, sealed: bool) -> None:
        moves = self.game["moves"]
        if not moves:
            self.message = "There is nothing to undo."
        elif sealed and moves.endswith(TURN):
            self.message = "In this game a turned card stays turned."
        else:
            self._save(moves[:-1])

    def _save(self, moves: str) -> None:
        body = {"moves": moves, "version": self.game["version"]}
        self.game = self.api.send("PUT", f"{self._game_path}/moves", body)

    @property
    def _game_path(self) -> str:
        return f"/games/{self.game['id']}"
