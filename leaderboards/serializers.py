from typing import Any

from rest_framework import serializers

from accounts.serializers import PlayerNameSerializer
from api.cursors import PageQuery
from api.fields import PlainSerializer
from golf.modes import RANKED_MODES, Scoring
from golf.serializers import GameSerializer
from leaderboards.boards import Board, Page
from leaderboards.periods import Period
from leaderboards.sql import Row


class StandingSerializer(PlainSerializer):
    rank = serializers.IntegerField()
    players = serializers.IntegerField()
    score = serializers.IntegerField(help_text="The player's best on the board.")


class ScoredGameSerializer(GameSerializer):
    standing = StandingSerializer(
        allow_null=True, help_text="Null for practice, holes 1-8 of a round and a voided hole."
    )


class BoardQuery(PageQuery):
    period = serializers.CharField(
        required=False,
        help_text="today, yesterday or YYYY-MM-DD; with own deals also week, YYYY-Www or all.",
    )
    around = serializers.ChoiceField(["me"], required=False, help_text="Needs a token.")
    club = serializers.CharField(required=False, help_text="A club's id. Needs a token.")


class EntrySerializer(PlainSerializer):
    rank = serializers.IntegerField(help_text="Equal scores share a rank: 1, 2, 2, 4.")
    player = PlayerNameSerializer()
    score = serializers.IntegerField()
    achieved_at = serializers.DateTimeField()
    game = serializers.CharField(allow_null=True)
    round = serializers.CharField(allow_null=True)


class ScoreCountSerializer(PlainSerializer):
    score = serializers.IntegerField()
    players = serializers.IntegerField()


class BoardSerializer(PlainSerializer):
    mode = serializers.ChoiceField(RANKED_MODES)
    scoring = serializers.ChoiceField([scoring.value for scoring in Scoring])
    period = serializers.CharField()
    closes_at = serializers.DateTimeField(allow_null=True)
    final_at = serializers.DateTimeField(allow_null=True)
    final = serializers.BooleanField()
    voided = serializers.BooleanField(help_text="The hole was voided, and its board is empty.")
    players = serializers.IntegerField()
    results = EntrySerializer(many=True)
    next = serializers.CharField(allow_null=True)
    me = EntrySerializer(allow_null=True)
    distribution = ScoreCountSerializer(many=True)


def show_board(board: Board, period: Period, page: Page, next_url: str | None) -> dict[str, Any]:
    """BoardSerializer's shape, built by hand: DRF's fields cost more than the queries do."""

    def entry(row: Row) -> dict[str, Any]:
        return {
            "rank": board.rank(row.sort_key),
            "player": {"id": row.player_id, "username": row.username},
            "score": board.score(row.sort_key),
            "achieved_at": row.achieved_at,
            "game": row.game_id,
            "round": row.round_id,
        }

    return {
        "mode": board.mode.name,
        "scoring": board.mode.scoring,
        "period": period.label,
        "closes_at": period.closes_at,
        "final_at": period.final_at,
        "final": period.final,
        "voided": period.voided,
        "players": board.players,
        "results": [entry(row) for row in page.rows],
        "next": next_url,
        "me": page.me and entry(page.me),
        "distribution": board.distribution,
    }
