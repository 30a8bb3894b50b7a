"""The site's settings. Each group of them has a form of its own."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import URLPattern

from community import site
from community.models import SiteSettings
from community.pages import default_privacy
from staff.kit.actions import Action, FormData
from staff.kit.fields import TextBox
from staff.kit.pages import PageAdmin

MARKDOWN = "Write it in Markdown: ## for a heading, - for a list, [text](URL) for a link."


class SettingsForm(forms.ModelForm[SiteSettings]):
    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_contact(self) -> str:
        contact: str = self.cleaned_data["contact"].removeprefix("mailto:")
        try:
            if contact:
                (URLValidator(["https", "http"]) if "://" in contact else validate_email)(contact)
        except ValidationError:
            raise ValidationError("Give an email address, or a URL with its https://.") from None
        return contact

    def clean_privacy(self) -> str:
        """The default is stored as empty, so that an upgrade can keep it true."""
        text: str = self.cleaned_data["privacy"]
        return "" if text.split() == default_privacy().split() else text


class ChangeSettings(Action):
    permissions = ("community.change_sitesettings",)
    fields: ClassVar[list[str]]

    def form(self, posted: QueryDict | None, query: QueryDict) -> Any:
        page = TextBox({"rows": 24})
        form_class = forms.modelform_factory(
            SiteSettings, SettingsForm, self.fields, widgets={"privacy": page, "terms": page}
        )
        settings = site.stored()
        initial = {"privacy": settings.privacy or default_privacy()}
        return form_class(posted, instance=settings, initial=initial)

    def summary(self, settings: SiteSettings) -> str:
        raise NotImplementedError

    @transaction.atomic
    def run(self, data: FormData) -> str:
        settings = site.change(**{name: data[name] for name in self.fields})
        self.record(settings, summary := self.summary(settings), data)
        return summary


class SetIdentity(ChangeSettings):
    slug, label, fields = "name", "Set name and contact", ["name", "contact"]

    def explanation(self) -> str:
        return "Players see the change when they next open the site."

    def summary(self, settings: SiteSettings) -> str:
        return f"Set the site's name to “{settings.name}”. Contact: {settings.contact or 'none'}."


class SetAnnouncement(ChangeSettings):
    slug, label, fields = "announcement", "Set announcement", ["announcement"]

    def explanation(self) -> str:
        return "It is plain text. Everyone is shown it afresh, until they close it."

    def summary(self, settings: SiteSettings) -> str:
        text = settings.announcement
        return f"Announced “{text}”." if text else "Took the announcement down."


class SetSignUp(ChangeSettings):
    slug, label, fields = "sign-up", "Set who can sign up", ["invitation_only"]

    def explanation(self) -> str:
        return "Any club's invite link admits a new player, and any player can start a club."

    def summary(self, settings: SiteSettings) -> str:
        return "Made sign-up need an invitation." if settings.invitation_only else "Opened sign-up."


class SetPrivacy(ChangeSettings):
    slug, label, fields = "privacy", "Set privacy page", ["privacy"]

    def explanation(self) -> str:
        return (
            f"{MARKDOWN} Empty it to go back to the default, which says what this version stores. "
            "Upgrades do not change a text of your own."
        )

    def summary(self, settings: SiteSettings) -> str:
        return "Changed the privacy page." if settings.privacy else "Kept the default privacy page."


class SetTerms(ChangeSettings):
    slug, label, fields = "terms", "Set terms", ["terms"]

    def explanation(self) -> str:
        return f"{MARKDOWN} While it is empty, the site has no terms page."

    def summary(self, settings: SiteSettings) -> str:
        return "Changed the terms." if settings.terms else "Removed the terms."


@admin.register(SiteSettings)
class SettingsAdmin(PageAdmin[SiteSettings]):
    list_actions = [SetIdentity, SetAnnouncement, SetSignUp, SetPrivacy, SetTerms]

    def get_urls(self) -> list[URLPattern]:
        """The one row has no page of its own."""
        return [url for url in super().get_urls() if not url.pattern.converters]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_view(request)
        context = {"title": "Site settings", "settings": site.stored()}
        return self.render(request, "staff/site_settings/settings.html", **context)
