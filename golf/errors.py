"""The ways in which a game refuses a request."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import APIException

from golf import engine


class AlreadyFinished(APIException):
    status_code = 409
    default_code = "already_finished"
    default_detail = gettext_lazy("This game is finished, and cannot change.")


class Closed(APIException):
    status_code = 409
    default_code = "closed"


class Sealed(APIException):
    status_code = 409
    default_code = "sealed"


class Overtaken(APIException):
    status_code = 409
    default_code = "conflict"
    default_detail = gettext_lazy("A card has turned since that line. Fetch the match again.")


class StaleVersion(APIException):
    status_code = 409
    default_code = "conflict"

    def __init__(self, current: int, sent: int) -> None:
        super().__init__(
            _("The game is at version {current}, not {sent}. Fetch it again.").format(
                current=current, sent=sent
            )
        )


class IllegalMove(APIException):
    status_code = 422
    default_code = "illegal_move"

    def __init__(self, error: engine.IllegalMove) -> None:
        super().__init__(str(error))
        self.extra = {"move_index": error.move_index}


class Unfinished(APIException):
    status_code = 422
    default_code = "unfinished"

    def __init__(self, position: engine.Position) -> None:
        super().__init__(
            _("The hole is not over. Still legal: {legal_moves}.").format(
                legal_moves=", ".join(position.legal_moves)
            )
        )


class ScoreMismatch(APIException):
    status_code = 422
    default_code = "score_mismatch"

    def __init__(self, claimed: int, score: int) -> None:
        super().__init__(
            _("That line scores {score}, not {claimed}.").format(score=score, claimed=claimed)
        )
        self.extra = {"score": score}
