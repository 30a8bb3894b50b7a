"""The admin as a member of staff uses it, in this process."""

import html

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from tests.factories import PlayerFactory
from tests.support.api import Api, ok


def url_of(target, slug="change"):
    return f"/admin/{target._meta.app_label}/{target._meta.model_name}/{target.pk}/{slug}/"


class Desk:
    def __init__(self, player):
        self.player, self.client = player, Client()
        self.client.force_login(player)

    @classmethod
    def holding(cls, *permissions):
        player = PlayerFactory(is_staff=True)
        for name in permissions:
            app, codename = name.split(".")
            right = Permission.objects.get(content_type__app_label=app, codename=codename)
            player.user_permissions.add(right)
        return cls(player)

    def read(self, url, **query):
        """The text of a page that must open."""
        response = self.client.get(url, query_params=query or None)
        assert response.status_code == 200, (url, response.status_code)
        return html.unescape(response.text)

    def rows(self, url, **query):
        return list(self.client.get(url, query_params=query).context["cl"].result_list)

    def send(self, url, **data):
        return self.client.post(url, data, follow=True)

    def do(self, url, **data):
        """Send a form that must succeed, and return what the admin says."""
        response = self.send(url, **data)
        assert response.redirect_chain, response.context and response.context["form"].errors
        (message,) = response.context["messages"]
        assert message.level_tag == "success", message
        return str(message)

    def refused(self, url, **data):
        """Send a form that must be refused with a reason and leave no history. Returns the page."""
        before = LogEntry.objects.count()
        response = self.send(url, **data)
        assert response.status_code == 200
        assert 'class="error' in response.text
        assert LogEntry.objects.count() == before
        return html.unescape(response.text)

    def forbidden(self, url, **data):
        return {self.client.get(url).status_code, self.client.post(url, data).status_code} == {403}


def history():
    return [
        (log_entry.user, log_entry.change_message) for log_entry in LogEntry.objects.order_by("pk")
    ]


def ranks(mode="daily", **query):
    body = ok(Api(PlayerFactory()).get(f"/leaderboards/{mode}", **query))
    assert body["players"] == len(body["results"])
    return [(row["rank"], row["player"]["username"], row["score"]) for row in body["results"]]
