from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of, token_of
from api.fields import validated
from notifications.addresses import site_url
from notifications.models import Reminder
from notifications.reminders import subscribing
from notifications.reminders.serializers import NewReminderSerializer, ReminderSerializer


class RemindersView(ListAPIView[Reminder]):
    """Your reminders, newest first."""

    queryset = Reminder.objects.none()
    serializer_class = ReminderSerializer
    newest_by = "created_at"
    rate_limits = {"POST": ["reminder"]}

    def get_queryset(self) -> QuerySet[Reminder]:
        return player_of(self.request).reminders.select_related("token")

    @extend_schema(
        request=NewReminderSerializer, responses={200: ReminderSerializer, 201: ReminderSerializer}
    )
    def post(self, request: Request) -> Response:
        """Be reminded on days when you have not played, and before your tee times.

        The same endpoint again is 200, and updates it. An eleventh is `conflict`.
        """
        fields = validated(NewReminderSerializer, request.data)
        subscription = fields.pop("subscription")
        reminder, is_new = subscribing.subscribe(
            token_of(request),
            endpoint=subscription["endpoint"],
            site_url=site_url(request),
            **subscription["keys"],
            **fields,
        )
        return Response(ReminderSerializer(reminder).data, 201 if is_new else 200)


class ReminderView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """End a reminder. Nothing that is waiting for it is sent."""
        subscribing.end(player_of(request), id)
        return Response(status=204)


class ReminderTestView(APIView):
    rate_limits = {"POST": ["reminder"]}

    @extend_schema(request=None, responses={202: ReminderSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Send a push now."""
        return Response(ReminderSerializer(subscribing.test(player_of(request), id)).data, 202)
