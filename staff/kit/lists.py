"""Lists that open at once on a table of any size: they never count, sort or scan it."""

from typing import Any, ClassVar

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from accounts.models import Player
from accounts.names import name_key
from api.fields import read_id
from staff.kit.actions import M

PAGE_SIZE = 50
# A page is read with OFFSET, which gets slower with each page, so the number of pages is limited.
LAST_PAGE = 200


class UncountedList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: Any) -> list[Any]:
        """Ties would otherwise come in the order of their last writes, and show who has moved."""
        return [*(self.model_admin.ordering or ()), "pk"]

    def get_results(self, request: HttpRequest) -> None:
        if not 1 <= self.page_num <= LAST_PAGE:
            raise IncorrectLookupParameters
        start = (self.page_num - 1) * PAGE_SIZE
        rows = list(self.queryset[start : start + PAGE_SIZE + 1])
        self.result_list = rows[:PAGE_SIZE]
        self.result_count = self.full_result_count = len(self.result_list)
        self.show_full_result_count, self.show_admin_actions = False, bool(rows)
        self.first, self.last = start + 1, start + self.result_count
        self.more = len(rows) > PAGE_SIZE
        self.previous_url = self._url_of(self.page_num - 1)
        self.next_url = self._url_of(self.page_num + 1) if self.more else None

    def _url_of(self, page: int) -> str | None:
        return self.get_query_string({PAGE_VAR: page}) if 1 <= page <= LAST_PAGE else None


class UncountedAdmin(admin.ModelAdmin[M]):
    """A read-only list. Its ordering, filters and `search` must each follow an index."""

    change_list_template = "staff/kit/list.html"
    actions = None
    sortable_by = ()
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["pk"]  # Django draws the search box only if this is set.

    def search(self, rows: QuerySet[M], text: str) -> QuerySet[M]:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        text = search_term.strip()
        return self.search(queryset, text) if text else queryset, False

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UncountedList

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if str(url.name).endswith("_changelist")]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only our filters: `?deal__startswith=` would reveal a secret letter by letter."""
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False


class StatusFilter(admin.SimpleListFilter):
    """Narrows a list to a few rare rows. Each condition has a partial index."""

    title = "status"
    parameter_name = "only"
    conditions: ClassVar[dict[str, Q]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.capitalize()) for name in self.conditions]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self.conditions.get(self.value() or "", Q()))


def find_player(text: str) -> Player | None:
    """Find a player by their id, or by their whole name in any letter case."""
    pk = read_id(text)
    return Player.objects.filter(Q(pk=pk) if pk else Q(name_key=name_key(text))).first()
