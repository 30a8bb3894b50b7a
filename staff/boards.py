"""The boards. Entries follow from the games, so they are only ever read here."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize

from daily import schedule
from golf.models import Game, Round
from golf.modes import MODES, RANKED_MODES
from leaderboards.boards import Board
from leaderboards.kinds import RATINGS
from leaderboards.models import Entry
from leaderboards.periods import NAMED
from leaderboards.spans import ALL, board_name, read_board_name
from staff.kit.cells import badges, link, list_link, local_time
from staff.kit.lists import UncountedAdmin, UncountedList, find_player
from staff.kit.table import score_text

WORDS = {"today": "today", "yesterday": "yesterday", "week": "this week", "month": "this month"}


class BoardFilter(admin.SimpleListFilter):
    """Offers the current boards, and takes the name of any. A search looks at them all."""

    title = "board"
    parameter_name = "board"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        today, all_time = schedule.today(), {ALL: "all time"}
        shared = {NAMED[name](today).label: words for name, words in WORDS.items()} | all_time
        boards = [
            (board_name(mode, label), f"{mode.name}, {words}")
            for mode in (MODES[name] for name in RANKED_MODES)
            for label, words in (shared if mode.shared else all_time).items()
        ]
        searching = request.GET.get("q", "").strip()
        self.chosen = None if searching else request.GET.get("board") or boards[0][0]
        if self.chosen and self.chosen not in dict(boards):
            boards.append((self.chosen, self.chosen))
        return boards

    def value(self) -> str | None:
        return self.chosen

    def choices(self, changelist: Any) -> Any:
        _, *boards = super().choices(changelist)  # The first is "All".
        return [
            choice | {"query_string": changelist.get_query_string({"board": name}, ["q"])}
            for choice, (name, _) in zip(boards, self.lookup_choices, strict=True)
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Entry]) -> QuerySet[Entry]:
        return queryset.filter(board=self.value()) if self.value() else queryset


class RankedList(UncountedList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        for name in {entry.board for entry in self.result_list}:
            board = Board(*read_board_name(name))
            entries = [entry for entry in self.result_list if entry.board == name]
            ranks = board.ranks(sorted(entry.sort_key for entry in entries))
            for entry in entries:
                entry.ranked_by, entry.rank = board, ranks[entry.sort_key]


@admin.register(Entry)
class EntryAdmin(UncountedAdmin[Entry]):
    list_display = ["rank", "held_by", "score", "on_board", "achieved", "made_in"]
    list_display_links = None
    list_filter = [BoardFilter]
    list_select_related = ["player"]
    ordering = ["board", "sort_key", "achieved_at", "player_id"]
    search_help_text = (
        "A player's whole name, or a board such as daily:2027-01-05 or medal:2027-W01."
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).exclude(board=RATINGS)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[RankedList]:
        return RankedList

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Boards"})

    def search(self, rows: QuerySet[Entry], text: str) -> QuerySet[Entry]:
        if player := find_player(text):
            return rows.filter(player=player).order_by("-achieved_at", "board")
        return rows.filter(board=text)

    def rank(self, entry: Any) -> str:
        board: Board = entry.ranked_by
        if not board.players:
            return badges("withdrawn")
        return f"{entry.rank:,} of {board.players:,}"

    @admin.display(description="Player")
    def held_by(self, entry: Entry) -> str:
        return link(entry.player)

    def score(self, entry: Any) -> str:
        board: Board = entry.ranked_by
        score = board.score(entry.sort_key)
        if board.is_season:
            return f"{score:,} point{pluralize(score)}"
        return score_text(board.mode, score)

    @admin.display(description="Board")
    def on_board(self, entry: Entry) -> str:
        return list_link("leaderboards_entry", entry.board, board=entry.board)

    def achieved(self, entry: Entry) -> str:
        return local_time(entry.achieved_at)

    @admin.display(description="Play")
    def made_in(self, entry: Entry) -> str:
        if entry.days is not None:
            return f"{entry.days:,} day{pluralize(entry.days)} played"
        if entry.game_id:
            return link(Game(pk=entry.game_id), "The game")
        return link(Round(pk=entry.round_id), "The round")
