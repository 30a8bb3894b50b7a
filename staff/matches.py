"""Matches: what their players can see of them, and what staff can do to them."""

import re
from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from accounts.models import Player
from api.fields import read_id
from golf.models import Game
from matches import moderation
from matches.models import Match, MatchStatus, Seat
from matches.playing import is_playing
from matches.reading import Scorecard, cards_of, read
from staff.attempts.pages import VIEW_SECRETS
from staff.kit import table
from staff.kit.actions import FormData, ObjectAction
from staff.kit.cells import EMPTY, badges, link, local_time, separated
from staff.kit.lists import StatusFilter, find_player
from staff.kit.pages import PageAdmin

NAMES_IN_A_ROW = 4
SEATS = Seat.objects.select_related("player").order_by("place", "pk")


class MatchAction(ObjectAction[Match]):
    permissions = ("matches.void_match",)
    allows_bulk = True

    def beneficiary(self) -> Player | None:
        return self.staff if self.target.seats.filter(player=self.staff).exists() else None


class Void(MatchAction):
    slug, label = "void", "Void match"
    dangerous = True

    def obstacle(self) -> str | None:
        if self.target.status != MatchStatus.FINISHED:
            return "Only a finished match can be voided."
        return "That match is voided already." if self.target.voided else None

    def explanation(self) -> str:
        return (
            "The match is marked as voided. If it was rated, every rating is worked out again as "
            "if it had never been played. You can restore it later."
        )

    def perform(self, data: FormData) -> str:
        moderation.set_voided(self.target.pk, True)
        return f"Voided {self.target}."


class Restore(MatchAction):
    slug, label = "restore", "Restore match"

    def obstacle(self) -> str | None:
        return None if self.target.voided else "That match is not voided."

    def explanation(self) -> str:
        return "The match counts again, in its old place among the rated matches."

    def perform(self, data: FormData) -> str:
        moderation.set_voided(self.target.pk, False)
        return f"Restored {self.target}."


class Cancel(MatchAction):
    slug, label = "cancel", "Cancel match"
    dangerous = True

    def obstacle(self) -> str | None:
        return None if self.target.is_open else "Only a match that has not started is cancelled."

    def explanation(self) -> str:
        return "It will not be played, and its club's chat is told. This cannot be undone."

    def perform(self, data: FormData) -> str:
        moderation.cancel(self.target.pk)
        return f"Cancelled {self.target}."


class RemoveName(MatchAction):
    slug, label = "remove-name", "Remove name"

    def obstacle(self) -> str | None:
        return None if self.target.name else "That match has no name."

    def explanation(self) -> str:
        return "For a name that is abusive. The history keeps it."

    def perform(self, data: FormData) -> str:
        moderation.remove_name(self.target.pk)
        return f"Removed the name “{self.target.name}” from {self.target}."


class MatchFilter(StatusFilter):
    conditions = {"unfinished": Q(finished_at=None), "voided": Q(voided=True)}


@admin.register(Match)
class MatchAdmin(PageAdmin[Match]):
    list_display = ["title", "players", "holes", "state", "opened"]
    list_filter = [MatchFilter]
    ordering = ["-created_at"]
    search_help_text = "A player's whole name, or an id."
    page_template = "staff/matches/match.html"
    page_actions = [Void, Restore, Cancel, RemoveName]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Prefetch("seats", SEATS[:NAMES_IN_A_ROW], to_attr="first_seats")
        return super().get_queryset(request).filter(merged_into=None).prefetch_related(seats)

    def search(self, rows: QuerySet[Match], text: str) -> QuerySet[Match]:
        if player := find_player(text):
            return rows.filter(seats__player=player)
        if re.fullmatch("[0-9a-fA-F]{8}", text):  # Lists and the history show ids this short.
            return rows.filter(pk__range=(text.ljust(32, "0"), text.ljust(32, "f"))).order_by("pk")
        return rows.filter(pk=pk) if (pk := read_id(text)) else rows.none()

    @admin.display(description="Name")
    def title(self, match: Match) -> str:
        return f"{match}: {match.name}" if match.name else str(match)

    def players(self, match: Match) -> str:
        names = [_name(seat) for seat in vars(match)["first_seats"]]
        if others := match.size - len(names):
            names.append(f"{others} more")
        return separated(names)

    def state(self, match: Match) -> str:
        return badges(match.status, rated=match.rated, reserved=match.reserved, voided=match.voided)

    def opened(self, match: Match) -> str:
        return local_time(match.created_at)

    def page_context(self, staff: Player, target: Match) -> dict[str, Any]:
        facts = {
            "Id": str(target.pk),
            "Name": target.name or EMPTY,
            "Host": link(target.host) if target.host else EMPTY,
            "Rules": target.rules,
            "Holes": f"{target.hole.number if target.hole else 0} of {target.holes} dealt",
            "Shot clock": f"{target.seconds} seconds",
            "Club": link(target.club) if target.club else EMPTY,
            "Opened": local_time(target.created_at),
            "Tee time": local_time(target.starts_at),
            "Started": local_time(target.started_at),
            "Ended": local_time(target.finished_at),
        }
        changes = {row.seat_id: row for row in target.rating_changes.all()}
        seats = list(SEATS.filter(match=target))
        target = read(target.pk)
        cards = {card.id: card for card in cards_of(target)}
        rows = [
            {
                "seat": seat,
                "name": _name(seat),
                "badges": badges(left=seat.left, away=seat.away and not target.finished_at),
                "scores": separated(_scores(cards[seat.pk], target)),
                "total": sum(cards[seat.pk].scores(target)),
                "rating": changes.get(seat.pk),
            }
            for seat in seats
            if seat.pk in cards
        ]
        context: dict[str, Any] = {"badges": self.state(target), "facts": facts, "rows": rows}
        if is_playing(staff.pk, target.pk):
            context["is_own"] = True
        elif target.hole_is_live and target.hole and staff.has_perm(VIEW_SECRETS):
            context["table"] = table.with_line(target.hole.deal, target.rule_set, "")
        return context


def _name(seat: Seat) -> str:
    if seat.player:
        return link(seat.player)
    return f"{seat.bot.title()} (bot)" if seat.bot else "A deleted account"


def _scores(card: Scorecard, match: Match) -> Sequence[object]:
    if card.player_id is None:
        return card.scores(match)
    return [link(Game(pk=game.id), game.score) for game in card.scored(match)]
