"""Voiding and restoring the score of a game or a round."""

from accounts.models import Player
from golf.models import Game, Round
from leaderboards import moderation
from staff.attempts.cells import score_of
from staff.kit.actions import FormData, ObjectAction


class ScoreAction(ObjectAction[Game | Round]):
    allows_bulk = True

    @property
    def subject(self) -> str:
        return f"{self.target} by {self.target.player}, {score_of(self.target)}"

    def beneficiary(self) -> Player | None:
        return self.target.player


class Void(ScoreAction):
    slug, label = "void", "Void score"
    dangerous = True

    def obstacle(self) -> str | None:
        if self.target.voided:
            return "That score is voided already."
        return None if self.target.ranked_on else "That is on no board, so it cannot be voided."

    def explanation(self) -> str:
        return (
            "The score leaves the boards at once, and the player's next best takes its place. "
            "Their streak is untouched. You can restore it later."
        )

    def perform(self, data: FormData) -> str:
        moderation.set_voided(self.target, True)
        return f"Voided {self.target.player}'s {self.target}."


class Restore(ScoreAction):
    slug, label = "restore", "Restore score"

    def obstacle(self) -> str | None:
        if not self.target.voided:
            return "That score is not voided."
        return None if self.target.ranked_on else "The audit voided that: it does not replay."

    def explanation(self) -> str:
        return "The score counts again, from the time at which it was made."

    def perform(self, data: FormData) -> str:
        moderation.set_voided(self.target, False)
        return f"Restored {self.target.player}'s {self.target}."


class VoidGame(Void):
    permissions = ("golf.void_game",)


class RestoreGame(Restore):
    permissions = ("golf.void_game",)


class VoidRound(Void):
    permissions = ("golf.void_round",)


class RestoreRound(Restore):
    permissions = ("golf.void_round",)
