"""Paging for plain lists."""

from itertools import accumulate
from typing import Any

from django.db.models import Q, QuerySet, Subquery
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response

from api.cursors import DEFAULT_LIMIT, MAX_LIMIT, PageQuery, next_url, read_cursor
from api.fields import validated


class NewestFirst(BasePagination):
    """Pages down the view's `newest_by` field, with the primary key to break ties."""

    def paginate_queryset(  # type: ignore[override]
        self, queryset: QuerySet[Any], request: Request, view: Any = None
    ) -> list[Any]:
        query = validated(PageQuery, request.query_params)
        field, limit, listing = view.newest_by, query["limit"], type(view).__name__
        if "cursor" in query:
            value, pk = read_cursor(query["cursor"], listing)
            queryset = queryset.filter(
                Q(**{f"{field}__lt": value}) | Q(**{field: value, "pk__lt": pk})
            )
        rows = list(queryset.order_by(f"-{field}", "-pk")[: limit + 1])
        self.next = None
        if len(rows) > limit:
            last = rows[limit - 1]
            self.next = next_url(request, listing, [getattr(last, field), last.pk])
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "description": "One page of a list. `next` is the URL of the following one.",
            "properties": {"results": schema, "next": {"type": ["string", "null"]}},
        }

    def get_schema_operation_parameters(self, view: Any) -> list[dict[str, Any]]:
        limit = {"type": "integer", "minimum": 1, "maximum": MAX_LIMIT, "default": DEFAULT_LIMIT}
        return [
            {"name": "limit", "in": "query", "schema": limit},
            {"name": "cursor", "in": "query", "schema": {"type": "string"}},
        ]


class NewestFirstBySize(NewestFirst):
    """For rows that each hold a list: a page of large ones ends before its `limit`."""

    most_in_a_page: int

    def size(self) -> Subquery:
        """How long a row's list is."""
        raise NotImplementedError

    def paginate_queryset(  # type: ignore[override]
        self, queryset: QuerySet[Any], request: Request, view: Any = None
    ) -> list[Any]:
        rows = super().paginate_queryset(queryset.annotate(size=self.size()), request, view)
        totals = accumulate(row.size or 0 for row in rows)
        page = rows[: max(1, sum(total <= self.most_in_a_page for total in totals))]
        if len(page) < len(rows):
            place = [getattr(page[-1], view.newest_by), page[-1].pk]
            self.next = next_url(request, type(view).__name__, place)
        return page
