"""Clubs' competitions. Staff do what an organiser could, through the same functions."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from accounts.models import Player
from api.fields import read_id, validated
from competitions import entering, organising
from competitions.inputs import CompetitionChangeSerializer
from competitions.models import Competition, Status
from competitions.results import results_of
from staff.kit.actions import FormData, ObjectAction
from staff.kit.cells import EMPTY, badges, link, local_time
from staff.kit.lists import find_player
from staff.kit.pages import PageAdmin

MANAGE = "competitions.change_competition"


class WordsForm(forms.Form):
    name = forms.CharField()
    text = forms.CharField(label="Its note", required=False, widget=forms.Textarea)

    def clean(self) -> None:
        words = {
            "name": self.cleaned_data.get("name", "-"),
            "note": self.cleaned_data.get("text", ""),
        }
        rules = CompetitionChangeSerializer(data=words)
        if not rules.is_valid():
            for field, reasons in rules.errors.items():
                self.add_error("name" if field == "name" else "text", list(map(str, reasons)))


class Reword(ObjectAction[Competition]):
    slug, label, permissions = "reword", "Change name or note", (MANAGE,)

    def explanation(self) -> str:
        return "Members see the change at once. The history keeps the old name."

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        return WordsForm(posted, initial={"name": self.target.name, "text": self.target.note})

    def perform(self, data: FormData) -> str:
        words = validated(CompetitionChangeSerializer, {"name": data["name"], "note": data["text"]})
        organising.change(self.target.club.owner, self.target.pk, **words)
        return f"Reworded “{self.target}”, which is now “{words['name']}”."


class Disqualify(ObjectAction[Competition]):
    slug, label, permissions = "disqualify", "Disqualify an entrant", (MANAGE,)
    dangerous = True

    def explanation(self) -> str:
        return (
            "They leave the standings and lose their current tie, and any title passes on. "
            "An organiser can undo it while the competition takes entries."
        )

    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        form = super().form(posted, query)
        still_in = [row.player.id for row in results_of(self.target).standings]
        entrants = Player.objects.filter(pk__in=still_in).order_by("name_key")
        form.fields["entrant"] = forms.ModelChoiceField(entrants)
        return form

    def perform(self, data: FormData) -> str:
        entering.disqualify(self.target, data["entrant"].pk)
        return f"Disqualified {data['entrant']} from “{self.target}”."


class Cancel(ObjectAction[Competition]):
    slug, label, permissions = "cancel", "Cancel competition", (MANAGE,)
    dangerous = True

    def obstacle(self) -> str | None:
        has_ended = self.target.status in (Status.FINAL, Status.CANCELLED)
        return "It has ended already." if has_ended else None

    def explanation(self) -> str:
        return "Nobody wins it, and a knock-out that it feeds goes too. This cannot be undone."

    def perform(self, data: FormData) -> str:
        organising.cancel(self.target.club.owner, self.target.pk)
        return f"Cancelled “{self.target}”."


@admin.register(Competition)
class CompetitionAdmin(PageAdmin[Competition]):
    list_display = ["name", "of_club", "format", "first_day", "state"]
    ordering = ["-created_at"]
    search_help_text = "Part of a name, an entrant's whole name, or the id of it or of its club."
    page_template = "staff/competitions/competition.html"
    page_actions = [Reword, Disqualify, Cancel]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Competition]:
        return Competition.objects.with_status().select_related("club").order_by("-created_at")

    def search(self, rows: QuerySet[Competition], text: str) -> QuerySet[Competition]:
        if pk := read_id(text):
            return rows.filter(pk=pk) | rows.filter(club=pk)
        found = rows.filter(name__icontains=text[:100])
        if player := find_player(text):
            found |= rows.filter(pk__in=player.entrants.values("competition"))
        return found

    @admin.display(description="Club")
    def of_club(self, competition: Competition) -> str:
        return link(competition.club)

    @admin.display(description="Status")
    def state(self, competition: Competition) -> str:
        return badges(competition.status)

    def page_context(self, staff: Player, target: Competition) -> dict[str, Any]:
        results = results_of(target)
        facts = {
            "Club": link(target.club),
            "Format": target.get_format_display(),
            "Status": self.state(target),
            "Opens": local_time(results.times.opens_at),
            "Final": local_time(results.times.final_at),
            "Qualifiers from": link(target.league) if target.league else EMPTY,
        }
        standings = [
            (rank, link(Player(pk=player.id), player.username), score)
            for rank, player, score in results.standings
        ]
        exits = target.entrants.exclude(exit="").select_related("player").order_by("exit_at")
        out = [(link(each.player), each.exit, local_time(each.exit_at)) for each in exits]
        return {"facts": facts, "standings": standings, "out": out}
