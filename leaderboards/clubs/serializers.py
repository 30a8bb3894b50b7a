from collections import defaultdict
from typing import Any
from uuid import UUID

from rest_framework import serializers

from accounts.guests import can_act
from accounts.models import Player
from accounts.serializers import LabelField, PlayerSerializer
from api.fields import PlainSerializer, TextField
from leaderboards.models import Club


class ClubNameSerializer(PlainSerializer):
    name = LabelField(max_length=40)


class InviteSerializer(PlainSerializer):
    invite_code = TextField(help_text="The code, or a link or message that holds it.")


class InvitingClubSerializer(PlainSerializer):
    name = serializers.CharField()
    members = serializers.IntegerField(source="memberships.count")


class ClubInvitationSerializer(PlainSerializer):
    club = InvitingClubSerializer()


class MemberSerializer(PlayerSerializer):
    handicap = serializers.FloatField(
        source="handicap.value", allow_null=True, help_text="Null until they play a sealed hole."
    )


class ClubSerializer(PlainSerializer):
    id = serializers.CharField()
    name = serializers.CharField()
    invite_code = serializers.CharField()
    owner = MemberSerializer(help_text="The longest-standing member who can act.")
    members = MemberSerializer(many=True, help_text="Longest-standing first.")


def show_clubs(clubs: list[Club], viewer: Player) -> list[dict[str, Any]]:
    """ClubSerializer's shape, from plain rows: a model for each member costs ten times as much."""
    members: dict[UUID, list[dict[str, Any]]] = defaultdict(list)
    owners: dict[UUID, dict[str, Any]] = {}
    viewers_clubs = set()
    rows = Player.objects.filter(memberships__club__in=clubs).order_by("memberships__id")
    for club_id, player_id, username, guest, banned, seen_at, handicap in rows.values_list(
        "memberships__club", "pk", "username", "guest", "banned", "seen_at", "handicap__value"
    ):
        member = {"id": str(player_id), "username": username, "guest": guest, "handicap": handicap}
        members[club_id].append(member)
        if club_id not in owners and can_act(banned=banned, guest=guest, seen_at=seen_at):
            owners[club_id] = member
        if player_id == viewer.pk:
            viewers_clubs.add(club_id)
    return [
        {
            "id": club.pk,
            "name": club.name,
            "invite_code": club.invite_code,
            "owner": owners.get(club.pk, members[club.pk][0]),
            "members": members[club.pk],
        }
        for club in clubs
        # Members are read after the clubs, and one may have ended or been left in between.
        if club.pk in viewers_clubs
    ]
