"""A model's admin: a list, a page for each row, and a form for each action."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, cast
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from accounts.models import Player
from competitions import settling
from staff.kit import drafts
from staff.kit.actions import REFUSALS, Action, BulkAction, M, ObjectAction, reasons
from staff.kit.cells import page_url
from staff.kit.lists import PAGE_SIZE, UncountedAdmin

RECENT_HISTORY = 10


def staff_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


class PageAdmin(UncountedAdmin[M]):
    page_template = "staff/kit/page.html"
    object_history_template = "staff/kit/history.html"
    list_actions: ClassVar[Sequence[type[Action]]] = ()
    page_actions: ClassVar[Sequence[type[ObjectAction[Any]]]] = ()

    def page_context(self, staff: Player, target: M) -> dict[str, Any]:
        """The page's context. It must include `facts`, a dict of labels and values."""
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        def route(pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
            name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
            return path(pattern, self.admin_site.admin_view(view), name=name)

        return [
            *super().get_urls(),
            *(
                route(
                    f"{action_class.slug}/",
                    partial(self._list_action_view, action_class),
                    action_class.slug,
                )
                for action_class in self.list_actions
            ),
            route("selected/<slug>/", self._bulk_action_view, "selected"),
            route("<object_id>/change/", self._page_view, "change"),
            route("<object_id>/history/", self.history_view, "history"),
            route("<object_id>/<slug>/", self._page_action_view, "action"),
        ]

    def url(self, name: str, *args: object) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_{name}", args=args)

    def render(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        shared = {"opts": self.opts, "zone": settings.GOLF_TIME_ZONE}
        return TemplateResponse(
            request, template, self.admin_site.each_context(request) | shared | context
        )

    def list_buttons(self, request: HttpRequest) -> list[tuple[Action, str]]:
        actions = (action_class(staff_of(request)) for action_class in self.list_actions)
        return [(action, self.url(action.slug)) for action in actions if action.permitted()]

    def page_buttons(self, staff: Player, target: M) -> list[tuple[Action, str]]:
        return [
            (action, self.url("action", target.pk, action.slug))
            for action in (action_class(staff, target) for action_class in self.page_actions)
            if action.permitted() and not action.why_not()
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"buttons": self.list_buttons(request)})

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        self.require_view(request)
        return super().history_view(request, object_id, {"zone": settings.GOLF_TIME_ZONE})

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            action_class.slug: (None, action_class.slug, action_class.label)
            for action_class in self.page_actions
            if action_class.allows_bulk and request.user.has_perms(action_class.permissions)
        }

    def response_action(
        self, request: HttpRequest, *args: Any, **kwargs: Any
    ) -> HttpResponse | None:
        """Act only on the selected rows, since Django's "select all" could mean millions."""
        if (slug := request.POST.get("action")) not in self.get_actions(request):
            messages.warning(request, "Choose an action first.")
            return None
        selected = urlencode(
            {"id": request.POST.getlist(ACTION_CHECKBOX_NAME)[:PAGE_SIZE]}, doseq=True
        )
        return redirect(f"{self.url('selected', slug)}?{selected}")

    def require_view(self, request: HttpRequest) -> None:
        if not self.has_view_permission(request):
            raise PermissionDenied

    def _page_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        self.require_view(request)
        if request.method not in ("GET", "HEAD"):
            raise PermissionDenied
        if (target := self.get_object(request, object_id)) is None:
            return self._not_found(request)
        history = LogEntry.objects.filter(
            content_type=get_content_type_for_model(target), object_id=str(target.pk)
        )
        context = {
            "title": str(target),
            "target": target,
            "buttons": self.page_buttons(staff_of(request), target),
            "history": history.select_related("user", "signature").order_by("-pk")[:RECENT_HISTORY],
        }
        context |= self.page_context(staff_of(request), target)
        return self.render(request, self.page_template, **context)

    def _list_action_view(self, action_class: type[Action], request: HttpRequest) -> HttpResponse:
        self.require_view(request)
        return self._action_form(request, action_class(staff_of(request)))

    def _page_action_view(self, request: HttpRequest, object_id: str, slug: str) -> HttpResponse:
        self.require_view(request)
        action_class = self._page_action(slug)
        if (target := self.get_object(request, object_id)) is None:
            return self._not_found(request)
        return self._action_form(request, action_class(staff_of(request), target), target)

    def _bulk_action_view(self, request: HttpRequest, slug: str) -> HttpResponse:
        self.require_view(request)
        if not (action_class := self._page_action(slug)).allows_bulk:
            raise Http404
        ids = dict.fromkeys(request.GET.getlist("id")[:PAGE_SIZE])
        targets = [target for pk in ids if (target := self.get_object(request, pk))]
        return self._action_form(request, BulkAction(staff_of(request), action_class, targets))

    def _page_action(self, slug: str) -> type[ObjectAction[Any]]:
        for action_class in self.page_actions:
            if action_class.slug == slug:
                return action_class
        raise Http404

    def _action_form(
        self, request: HttpRequest, action: Action, target: M | None = None
    ) -> HttpResponse:
        """Show or submit a form. No transaction is open, so that an action may use the solver."""
        if not action.permitted():
            raise PermissionDenied
        if reason := action.why_not():
            messages.error(request, reason)
            return redirect(self._back_url(target))
        sent = request.method == "POST"
        form = action.form(request.POST if sent else drafts.take(request), request.GET)
        form.fields["note"] = forms.CharField(
            required=False, max_length=200, help_text="Optional. It is kept in the history."
        )
        if sent and form.is_valid():
            settling.settle(at_once=True)  # A tie that is due must stand, whatever is voided now.
            try:
                messages.success(request, action.run(form.cleaned_data))
                return redirect(self._back_url(target))
            except REFUSALS as refusal:
                for reason in reasons(refusal):
                    form.add_error(None, reason)
        context = {"action": action, "form": form, "target": target, "back": self._back_url(target)}
        return self.render(request, "staff/kit/action.html", title=action.title, **context)

    def _back_url(self, target: M | None) -> str:
        if target and self.opts.base_manager.filter(pk=target.pk).exists():
            return page_url(target)
        return self.url("changelist")

    def _not_found(self, request: HttpRequest) -> HttpResponse:
        messages.warning(request, f"There is no such {self.opts.verbose_name}.")
        return redirect(self.url("changelist"))
