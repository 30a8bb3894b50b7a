from collections import defaultdict
from typing import Any
from uuid import UUID

from rest_framework import serializers

from accounts.guests import can_act
from accounts.models import Player
from accounts.serializers import LabelField, PlayerSerializer
from api.fields import LanguageField, PlainSerializer, TextField
from leaderboards.clubs.roles import Place, Role, roles_of
from leaderboards.models import Club, Membership


class ClubNameSerializer(PlainSerializer):
    name = LabelField(max_length=40)


class ClubChangeSerializer(PlainSerializer):
    name = LabelField(max_length=40, required=False)
    approval = serializers.BooleanField(
        required=False, help_text="Whether those who join wait for an organiser to admit them."
    )
    language = LanguageField(required=False, help_text="One of those that `GET /site` lists.")


class RoleSerializer(PlainSerializer):
    role = serializers.ChoiceField(Role.values, help_text="`owner` hands the club over.")


class RemovalQuery(PlainSerializer):
    strike_off = serializers.BooleanField(
        default=False, help_text="Also take them off the club's final tables and their honours."
    )


class InviteSerializer(PlainSerializer):
    invite_code = TextField(help_text="The code, or a link or message that holds it.")


class InvitingClubSerializer(PlainSerializer):
    """The club that an invite code leads to."""

    name = serializers.CharField()
    members = serializers.IntegerField(source="memberships.count")


class ClubInvitationSerializer(PlainSerializer):
    """What someone who holds a club's invite code may see before joining."""

    club = InvitingClubSerializer()


class ClubLabelSerializer(PlainSerializer):
    """The club that a request to join was sent to."""

    id = serializers.CharField()
    name = serializers.CharField()


class JoinRequestSerializer(PlainSerializer):
    """A player who is waiting to be admitted to a club."""

    club = ClubLabelSerializer()
    player = PlayerSerializer()
    asked_at = serializers.DateTimeField()
    removed_before = serializers.BooleanField(help_text="They were removed from this club.")


class MemberSerializer(PlayerSerializer):
    """A member of a club."""

    role = serializers.ChoiceField(Role.values)
    handicap = serializers.FloatField(
        allow_null=True, help_text="Null until they play a sealed hole."
    )


class ClubSerializer(ClubLabelSerializer):
    """A club, as its members see it."""

    invite_code = serializers.CharField(allow_null=True, help_text="Null for a `read` token.")
    approval = serializers.BooleanField(help_text="Those who join wait for an organiser.")
    language = serializers.CharField(help_text="Of the news in its chat.")
    owner = MemberSerializer()
    members = MemberSerializer(many=True, help_text="Longest-standing first.")


def show_clubs(clubs: list[Club], viewer: Player, with_codes: bool) -> list[dict[str, Any]]:
    """ClubSerializer's shape, from plain rows: a model for each member costs ten times as much."""
    members: dict[UUID, dict[UUID, dict[str, Any]]] = defaultdict(dict)
    places: dict[UUID, list[Place]] = defaultdict(list)
    rows = Membership.objects.filter(club__in=clubs).values_list(
        *("club", "player", "role", "appointed_at", "player__username", "player__guest"),
        *("player__banned", "player__seen_at", "player__handicap__value"),
    )
    for club_id, who, role, appointed_at, username, guest, banned, seen_at, handicap in rows:
        member = {"id": str(who), "username": username, "guest": guest, "handicap": handicap}
        members[club_id][who] = member
        able = can_act(banned=banned, guest=guest, seen_at=seen_at)
        places[club_id].append(Place(who, role, appointed_at, able))

    def show(club: Club) -> dict[str, Any]:
        roles = roles_of(places[club.pk])
        shown = [member | {"role": roles[who]} for who, member in members[club.pk].items()]
        return {
            "id": club.pk,
            "name": club.name,
            "invite_code": club.invite_code if with_codes else None,
            "approval": club.approval,
            "language": club.language,
            "owner": next(member for member in shown if member["role"] == Role.OWNER),
            "members": shown,
        }

    # Members are read after the clubs, and one may have ended or been left in between.
    return [show(club) for club in clubs if viewer.pk in members[club.pk]]
