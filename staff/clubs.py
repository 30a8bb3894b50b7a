"""Clubs. Staff do what a club's owner could, through the same functions."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import DELETION
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from accounts.models import Player
from api.fields import read_id
from leaderboards.clubs import joining, membership
from leaderboards.clubs.roles import Role
from leaderboards.clubs.serializers import ClubNameSerializer
from leaderboards.models import Club, Ending
from staff.kit.actions import FormData, ObjectAction
from staff.kit.cells import link, list_link, local_time
from staff.kit.lists import find_player
from staff.kit.pages import PageAdmin

MANAGE = "leaderboards.change_club"


class ClubNameForm(forms.Form):
    name = forms.CharField()

    def clean_name(self) -> str:
        rules = ClubNameSerializer(data={"name": self.cleaned_data["name"]})
        if not rules.is_valid():
            raise forms.ValidationError([str(reason) for reason in rules.errors["name"]])
        return str(rules.validated_data["name"])


class Rename(ObjectAction[Club]):
    slug, label, permissions = "rename", "Rename", (MANAGE,)
    form_class = ClubNameForm

    def explanation(self) -> str:
        return "Members see the new name at once. The history keeps the old one."

    def perform(self, data: FormData) -> str:
        membership.change(self.target.owner, self.target.pk, data["name"])
        return f"Renamed the club “{self.target}” to “{data['name']}”."


class RenewInvite(ObjectAction[Club]):
    slug, label, permissions = "renew", "Renew invite code", (MANAGE,)

    def explanation(self) -> str:
        return "The old code and its links stop working, for good. Members stay."

    def perform(self, data: FormData) -> str:
        membership.renew_invite(self.target.owner, self.target.pk)
        return f"Renewed the invite code of “{self.target}”."


class MemberAction(ObjectAction[Club]):
    def form(self, posted: QueryDict | None, query: QueryDict) -> forms.Form:
        form = super().form(posted, query)
        members = Player.objects.filter(memberships__club=self.target).order_by("name_key")
        form.fields["member"] = forms.ModelChoiceField(members)
        return form


class HandOver(MemberAction):
    slug, label, permissions = "hand-over", "Hand over", (MANAGE,)

    def explanation(self) -> str:
        return "For a club whose owner cannot be reached. They stay on as an organiser."

    def perform(self, data: FormData) -> str:
        membership.set_role(self.target.owner, self.target.pk, data["member"].pk, Role.OWNER)
        return f"Handed “{self.target}” over to {data['member']}."


class RemoveMember(MemberAction):
    slug, label, permissions = "remove", "Remove a member", (MANAGE,)
    dangerous = True

    def explanation(self) -> str:
        return (
            "They can come back only if an organiser admits them. An owner's club passes to its "
            "first organiser or longest-standing member, and a club ends with its last."
        )

    def perform(self, data: FormData) -> str:
        with transaction.atomic():
            club = membership.own_club(data["member"], self.target.pk, lock=True)
            membership.leave(club, data["member"], Ending.REMOVED)
        return f"Removed {data['member']} from “{self.target}”."


class End(ObjectAction[Club]):
    slug, label, permissions = "delete", "End club", ("leaderboards.delete_club",)
    dangerous, flag = True, DELETION

    def explanation(self) -> str:
        return "The club is deleted, and this cannot be undone. Its members keep their scores."

    def perform(self, data: FormData) -> str:
        membership.end(self.target.owner, self.target.pk)
        return f"Ended the club “{self.target}”."


@admin.register(Club)
class ClubAdmin(PageAdmin[Club]):
    list_display = ["name", "owned_by", "size", "founded"]
    ordering = ["-created_at"]
    search_help_text = "Part of a club's name, a member's whole name, an invite code or an id."
    page_template = "staff/clubs/club.html"
    page_actions = [Rename, RenewInvite, HandOver, RemoveMember, End]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).prefetch_related(membership.MEMBERS)

    def search(self, rows: QuerySet[Club], text: str) -> QuerySet[Club]:
        # No name is this long, and SQLite refuses a very long pattern.
        found = rows.filter(name__icontains=text[:100]) | rows.filter(invite_code=text.upper())
        if player := find_player(text):
            found |= rows.filter(pk__in=player.memberships.values("club"))
        return found | rows.filter(pk=pk) if (pk := read_id(text)) else found

    @admin.display(description="Owner")
    def owned_by(self, club: Club) -> str:
        return link(club.owner) if club.members else ""  # It may have just ended.

    @admin.display(description="Members")
    def size(self, club: Club) -> int:
        return len(club.members)

    def founded(self, club: Club) -> str:
        return local_time(club.created_at)

    def page_context(self, staff: Player, target: Club) -> dict[str, Any]:
        facts = {
            "Owner": self.owned_by(target),
            "Members": f"{len(target.members)} of {joining.MAX_MEMBERS}",
            "Joining": "Needs approval" if target.approval else "Open to anyone with the link",
            "Language": target.language,
            "Waiting to join": str(target.requests.count()),
            "Competitions": list_link(
                "competitions_competition", str(target.competitions.count()), q=target.pk
            ),
            "Founded": local_time(target.created_at),
        }
        if staff.has_perm(MANAGE):
            facts["Invite code"] = target.invite_code
        roles = target.roles
        members = [
            (link(each.player), roles[each.player_id], local_time(each.joined_at))
            for each in target.memberships.all()
        ]
        return {"facts": facts, "members": members}
