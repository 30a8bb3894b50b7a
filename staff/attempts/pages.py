"""Games and rounds."""

import re
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from api.errors import Unavailable
from api.fields import read_id
from golf import engine
from golf.coaching import reviews
from golf.coaching.solving import offload
from golf.models import Attempt, Game, Review, Round
from golf.modes import MODES
from staff.attempts import voiding
from staff.kit import table
from staff.kit.cells import NOTHING, badges, joined, link, list_link, moment
from staff.kit.lists import OnlyFilter, find_player
from staff.kit.pages import PageAdmin

A = TypeVar("A", bound=Game | Round)

# The holes are a layer above, but a game of one that is not final holds the same secrets.
SEE_SECRETS = "daily.view_future_hole"


def score_of(attempt: Attempt) -> str:
    if attempt.score is None or attempt.mode not in MODES:
        return NOTHING
    return table.score_text(attempt.mode_info, attempt.score)


def state_of(attempt: Attempt) -> str:
    state = "cleared" if attempt.cleared else attempt.status
    return badges(state, voided=attempt.voided, damaged=attempt.damaged)


def summary_of(attempt: Attempt) -> list[str]:
    """A row for `staff/attempts/rows.html`."""
    return [link(attempt), score_of(attempt), state_of(attempt), moment(attempt.started_at)]


class Voided(OnlyFilter):
    conditions = {"voided": Q(voided=True)}


class AttemptAdmin(PageAdmin[A]):
    list_display = ["name", "played_by", "result", "state", "started"]
    list_filter = [Voided]
    ordering = ["-started_at"]
    search_help_text = "A player's whole name, or an id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[A]:
        return super().get_queryset(request).select_related("player")

    def search(self, rows: QuerySet[A], text: str) -> QuerySet[A]:
        if player := find_player(text):
            return rows.filter(player=player)
        if re.fullmatch("[0-9a-fA-F]{8}", text):  # As lists and the history shorten an id.
            ids = text.ljust(32, "0"), text.ljust(32, "f")
            # In order of time, PostgreSQL may walk the whole table in search of them.
            return rows.filter(pk__range=ids).order_by("pk")
        return rows.filter(pk=pk) if (pk := read_id(text)) else rows.none()

    def name(self, attempt: A) -> str:
        return str(attempt)

    def played_by(self, attempt: A) -> str:
        return link(attempt.player)

    @admin.display(description="Score")
    def result(self, attempt: A) -> str:
        return score_of(attempt)

    def state(self, attempt: A) -> str:
        return state_of(attempt)

    def started(self, attempt: A) -> str:
        return moment(attempt.started_at)

    def page_context(self, staff: Player, target: A) -> dict[str, Any]:
        boards = target.entries.order_by("board").values_list("board", flat=True)
        facts = {
            "Id": str(target.pk),
            "Player": link(target.player),
            "Mode": target.mode,
            "Score": score_of(target),
            "Started": moment(target.started_at),
            "Finished": moment(target.finished_at),
        }
        if target.finished_at:
            minutes, seconds = divmod((target.finished_at - target.started_at).total_seconds(), 60)
            facts["Took"] = f"{minutes:.0f} min {int(seconds)} s"
        facts["Their best on"] = joined(
            list_link("leaderboards_entry", board, board=board) for board in boards
        )
        title = f"{target.player}'s {self.opts.verbose_name}"
        return {"title": title, "badges": state_of(target), "facts": facts}


@admin.register(Game)
class GameAdmin(AttemptAdmin[Game]):
    page_template = "staff/attempts/game.html"
    page_actions = [voiding.VoidGame, voiding.RestoreGame]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        # Reading a deal checks it, and one damaged game must not take its list down.
        return super().get_queryset(request).defer("deal")

    def page_context(self, staff: Player, target: Game) -> dict[str, Any]:
        context = super().page_context(staff, target)
        context["facts"]["Rules"] = target.rules
        if target.date:
            context["facts"]["Hole"] = list_link("daily_hole", str(target.date), day=target.date)
        if target.round:
            context["facts"]["Round"] = link(target.round, f"Hole {target.hole} of {target.round}")
        if target.rules not in engine.RULE_SETS:
            return context | {"damage": f"its rules, {target.rules!r}, are unknown."}
        try:
            if target.awaits_final and not staff.has_perm(SEE_SECRETS):
                # The line goes too: on the daily hole it may be a solution.
                sealed_until = moment(target.final_at)
                return context | {"table": table.face_down(target.deal), "until": sealed_until}
            played = table.with_line(target.deal, target.rule_set, target.moves)
        except (engine.InvalidDeal, engine.IllegalMove, engine.UnreadableMove) as error:
            return context | {"damage": str(error)}
        return context | {"table": played} | (_review(target, played) if target.finished_at else {})


def _review(game: Game, played: table.Table) -> dict[str, Any]:
    review: Review | engine.Review
    try:
        if game.is_public:
            review = reviews.review_of(game)
        else:
            review = offload(engine.review, game.deal, game.rule_set, game.moves)
    except Unavailable:
        return {"solver_busy": True}
    table.add_review(played, review.attainable, review.lost_at)
    return {
        "review": review,
        "best_score": table.in_strokes(review.best_strokes),
        "best_table": table.with_line(game.deal, game.rule_set, review.best_moves),
    }


@admin.register(Round)
class RoundAdmin(AttemptAdmin[Round]):
    page_template = "staff/attempts/round.html"
    page_actions = [voiding.VoidRound, voiding.RestoreRound]

    def page_context(self, staff: Player, target: Round) -> dict[str, Any]:
        context = super().page_context(staff, target)
        context["facts"]["Shuffle"] = target.shuffle
        context["holes"] = [
            [link(game, f"Hole {game.hole}"), *summary_of(game)[1:]]
            for game in target.games.defer("deal").order_by("hole")
        ]
        return context
