"""Games and rounds."""

import re
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from api.errors import Unavailable
from api.fields import read_id
from golf import engine, sealing
from golf.coaching import reviews
from golf.coaching.solving import offload
from golf.models import Game, Review, Round
from golf.modes import MATCH
from golf.sealing import Part, Role
from matches.models import Match
from matches.playing import is_playing, match_of
from staff.attempts import voiding
from staff.attempts.cells import hide_live_result, score_of, state_of, summary_of
from staff.kit import table
from staff.kit.cells import link, list_link, local_time, separated
from staff.kit.lists import StatusFilter, find_player
from staff.kit.pages import PageAdmin

A = TypeVar("A", bound=Game | Round)

VIEW_SECRETS = "daily.view_future_hole"


class VoidedOnly(StatusFilter):
    conditions = {"voided": Q(voided=True)}


class AttemptAdmin(PageAdmin[A]):
    list_display = ["name", "played_by", "result", "state", "started"]
    list_filter = [VoidedOnly]
    ordering = ["-started_at"]
    search_help_text = "A player's whole name, or an id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[A]:
        return super().get_queryset(request).select_related("player")

    def search(self, rows: QuerySet[A], text: str) -> QuerySet[A]:
        if player := find_player(text):
            return rows.filter(player=player)
        if re.fullmatch("[0-9a-fA-F]{8}", text):  # Lists and the history show ids this short.
            ids = text.ljust(32, "0"), text.ljust(32, "f")
            # If these were ordered by time, PostgreSQL might scan the whole table to find them.
            return rows.filter(pk__range=ids).order_by("pk")
        return rows.filter(pk=pk) if (pk := read_id(text)) else rows.none()

    def name(self, attempt: A) -> str:
        return str(attempt)

    def played_by(self, attempt: A) -> str:
        return link(attempt.player) if attempt.player else "A bot"

    @admin.display(description="Score")
    def result(self, attempt: A) -> str:
        return score_of(attempt)

    def state(self, attempt: A) -> str:
        return state_of(attempt)

    def started(self, attempt: A) -> str:
        return local_time(attempt.started_at)

    def page_context(self, staff: Player, target: A) -> dict[str, Any]:
        hide_live_result(target)
        boards = target.entries.order_by("board").values_list("board", flat=True)
        facts = {
            "Id": str(target.pk),
            "Player": self.played_by(target),
            "Mode": target.mode,
            "Score": score_of(target),
            "Started": local_time(target.started_at),
            "Finished": local_time(target.finished_at),
        }
        if target.finished_at:
            minutes, seconds = divmod((target.finished_at - target.started_at).total_seconds(), 60)
            facts["Took"] = f"{minutes:.0f} min {int(seconds)} s"
        facts["Their best on"] = separated(
            list_link("leaderboards_entry", board, board=board) for board in boards
        )
        title = f"{target.player}'s {self.opts.verbose_name}"
        return {"title": title, "badges": state_of(target), "facts": facts}


@admin.register(Game)
class GameAdmin(AttemptAdmin[Game]):
    page_template = "staff/attempts/game.html"
    page_actions = [voiding.VoidGame, voiding.RestoreGame]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).filter(bot=None).prefetch_related("hole")

    def page_context(self, staff: Player, target: Game) -> dict[str, Any]:
        context = super().page_context(staff, target)
        context["facts"]["Rules"] = target.rules
        if target.date:
            context["facts"]["Hole"] = list_link("daily_hole", str(target.date), day=target.date)
        if target.round:
            context["facts"]["Round"] = link(
                target.round, f"Hole {target.number} of {target.round}"
            )
        match = match_of(target.pk) if target.mode == MATCH.name else None
        may_see_secrets = staff.has_perm(VIEW_SECRETS)
        if match:
            may_see_secrets &= not is_playing(staff.pk, match)
            context["facts"]["Match"] = link(Match(pk=match), f"Hole {target.number}")
        if target.rules not in engine.RULE_SETS:
            return context | {"damage": f"its rules, {target.rules!r}, are unknown."}
        try:
            if not (may_see_secrets or sealing.may_see(Role.MODERATOR, Part.SOLUTION, target)):
                return context | _public_part(target)
            played = table.with_line(target.deal, target.rule_set, target.moves)
        except (engine.InvalidDeal, engine.IllegalMove, engine.UnreadableMove) as error:
            return context | {"damage": str(error)}
        return context | {"table": played} | (_review(target, played) if target.finished_at else {})


def _public_part(game: Game) -> dict[str, Any]:
    """The player's line is left out too, because it may be a solution."""
    if game.final_at is None:
        return {"secret": True}  # Its columns may be those of a hole that has not opened.
    return {"table": table.face_down(game.deal), "until": local_time(game.final_at)}


def _review(game: Game, played: table.Table) -> dict[str, Any]:
    review: Review | engine.Review
    try:
        if sealing.may_see(None, Part.SOLUTION, game):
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
            [link(game, f"Hole {game.number}"), *summary_of(game)[1:]]
            for game in target.games.order_by("number")
        ]
        return context
