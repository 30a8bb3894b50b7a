"""Reading and changing the site's settings. Every process sees a change within a second."""

from typing import Any

from django.core.cache import caches
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from api.caching import KEEP_SECONDS
from api.problems import DATABASE_DOWN
from community.models import SiteSettings

CACHE_KEY = "site-settings"


def stored() -> SiteSettings:
    return SiteSettings.objects.first() or SiteSettings()


def current() -> SiteSettings:
    """The settings, as they were at most a second ago."""
    return caches["local"].get_or_set(CACHE_KEY, stored, KEEP_SECONDS) or SiteSettings()


def change(**fields: Any) -> SiteSettings:
    if "announcement" in fields:
        fields["announced_at"] = timezone.now()
    settings, _ = SiteSettings.objects.update_or_create(pk=1, defaults=fields)
    transaction.on_commit(lambda: caches["local"].delete(CACHE_KEY))
    return settings


def for_templates(request: HttpRequest) -> dict[str, Any]:
    """A context processor. The client's page must load even while the database is down."""

    def current_or_default() -> SiteSettings:
        try:
            return current()
        except DATABASE_DOWN:
            return SiteSettings()

    # Django's sign-in views already use the name `site`.
    return {"site_settings": SimpleLazyObject(current_or_default)}
