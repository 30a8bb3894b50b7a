"""How values are shown. Everything here escapes what it is given."""

from collections.abc import Iterable
from datetime import datetime
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.apps import apps
from django.conf import settings
from django.db.models import Model
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.html import format_html, format_html_join

from staff.kit.viewer import may_view

EMPTY = "—"


def page_url(target: Model) -> str:
    opts = target._meta
    return reverse(f"admin:{opts.app_label}_{opts.model_name}_change", args=[target.pk])


def link(target: Model, text: object = None) -> str:
    """A link to an object's page, or plain text for staff who may not open that page."""
    label = target if text is None else text
    if not may_view(type(target)):
        return format_html("<bdi>{}</bdi>", label)
    return format_html('<a href="{}"><bdi>{}</bdi></a>', page_url(target), label)


def list_link(model: str, text: str, **query: object) -> str:
    """`model` is as in the admin's URL names, such as `golf_game`."""
    if not may_view(apps.get_model(model.replace("_", "."))):
        return format_html("{}", text)
    url = reverse(f"admin:{model}_changelist")
    return format_html('<a href="{}?{}">{}</a>', url, urlencode(query), text)


def local_time(when: datetime | None) -> str:
    if when is None:
        return EMPTY
    return format_date(when.astimezone(ZoneInfo(settings.GOLF_TIME_ZONE)), "j M Y, H:i T")


def badges(*names: str, **flags: object) -> str:
    """A badge for each name, and for each flag that is set."""
    shown = [*names, *(name for name, is_set in flags.items() if is_set)]
    return format_html_join(" ", '<span class="badge {0}">{0}</span>', zip(shown))


def separated(values: Iterable[object]) -> str:
    return format_html_join(" · ", "{}", zip(values)) or EMPTY
