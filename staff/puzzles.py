"""The stock of puzzles, and how players do at each. A puzzle from a player's game is private."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet, Sum
from django.http import HttpRequest

from accounts.models import Player
from api.fields import read_id
from golf.engine import Deal
from golf.engine.cards import rank_label
from golf.engine.puzzle_search import level_of
from golf.engine.themes import Theme
from staff.kit import table
from staff.kit.cells import EMPTY
from staff.kit.lists import StatusFilter
from staff.kit.pages import PageAdmin
from training.models import Drill, Puzzle


def success_in(drills: QuerySet[Drill]) -> str:
    totals = drills.aggregate(answered=Sum("answered"), correct=Sum("correct"))
    return "{correct:,} of {answered:,} right".format(**totals) if totals["answered"] else EMPTY


class ThemeFilter(StatusFilter):
    title = "theme"
    conditions = {theme.replace("_", " "): Q(theme=theme) for theme in Theme}


@admin.register(Puzzle)
class PuzzleAdmin(PageAdmin[Puzzle]):
    list_display = ["__str__", "place_in_series", "its_theme", "level"]
    list_filter = [ThemeFilter]
    ordering = ["place", "theme"]
    search_help_text = "A puzzle's id."
    page_template = "staff/puzzles/puzzle.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        return super().get_queryset(request).filter(place__isnull=False)

    def search(self, rows: QuerySet[Puzzle], text: str) -> QuerySet[Puzzle]:
        return rows.filter(pk=pk) if (pk := read_id(text)) else rows.none()

    @admin.display(description="place")
    def place_in_series(self, puzzle: Puzzle) -> str:
        return str(puzzle.place)

    @admin.display(description="theme")
    def its_theme(self, puzzle: Puzzle) -> str:
        return puzzle.theme.replace("_", " ")

    def level(self, puzzle: Puzzle) -> str:
        return level_of(puzzle.content.view).name.lower()

    def page_context(self, staff: Player, target: Puzzle) -> dict[str, Any]:
        content = target.content
        view = content.view
        facts = {
            "Theme": self.its_theme(target),
            "Level": self.level(target),
            "In the stock": " ".join(map(rank_label, view.unseen)),
            "Next best loses": f"{sorted(content.costs.values())[1]:.2f} strokes",
            "Answers": success_in(target.drills.all()),
            "Id": str(target.pk),
        }
        cards = table.with_line(Deal(view.columns, view.waste, ()), view.rules, content.best_moves)
        cards.stock = [None] * len(view.unseen)
        return {"facts": facts, "table": cards, "reason": content.reason}
