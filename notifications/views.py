from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from api.fields import validated
from matches import watching
from matches.views import shown
from notifications import webhooks
from notifications.addresses import site_url
from notifications.calendar import calendar_file
from notifications.models import Webhook
from notifications.serializers import (
    CreatedWebhookSerializer,
    NewWebhookSerializer,
    WebhookSerializer,
)


class WebhooksView(ListAPIView[Webhook]):
    """The webhooks of a club that you own, newest first, each with its last delivery."""

    queryset = Webhook.objects.none()
    serializer_class = WebhookSerializer
    newest_by = "created_at"
    rate_limits = {"POST": ["webhook"]}

    def get_queryset(self) -> QuerySet[Webhook]:
        return webhooks.webhooks_of(player_of(self.request), self.kwargs["id"])

    @extend_schema(request=NewWebhookSerializer, responses={201: CreatedWebhookSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Post the news of a club that you own to a URL. A sixth webhook is `conflict`."""
        fields = validated(NewWebhookSerializer, request.data)
        webhook = webhooks.add(player_of(request), id, site_url=site_url(request), **fields)
        return Response(CreatedWebhookSerializer(webhook).data, 201)


class WebhookView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID, webhook: UUID) -> Response:
        """Remove a webhook, with the messages that are waiting for it."""
        webhooks.remove(player_of(request), id, webhook)
        return Response(status=204)


class WebhookTestView(APIView):
    rate_limits = {"POST": ["webhook"]}

    @extend_schema(request=None, responses={202: WebhookSerializer})
    def post(self, request: Request, id: UUID, webhook: UUID) -> Response:
        """Send a `ping`, which is retried like any event. This switches the webhook on again."""
        return Response(WebhookSerializer(webhooks.test(player_of(request), id, webhook)).data, 202)


class TeeTimeCalendarView(APIView):
    scopes = {"GET": "read"}

    @extend_schema(responses={(200, "text/calendar"): OpenApiTypes.STR})
    def get(self, request: Request, id: UUID) -> HttpResponse:
        """The tee time of a match that you can see, as an iCalendar file. With none it is 404."""
        match = watching.look(id)
        shown(request, match)  # This refuses anyone who may not see the match.
        return HttpResponse(
            calendar_file(match, site_url(request)),
            content_type="text/calendar; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="tee-time.ics"'},
        )
