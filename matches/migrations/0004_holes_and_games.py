"""A match's holes become rows of `golf.Hole`, bots get games, and seats stop copying scores."""

from collections import defaultdict
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from golf import engine
from golf.fields import layout_of

BATCH = 200


def move_matches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    matches = rest = apps.get_model("matches", "Match").objects.order_by("pk")
    while batch := list(rest[:BATCH]):
        Batch(apps, batch).move(schema_editor)
        rest = matches.filter(pk__gt=batch[-1].pk)
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table while any are pending.


class Batch:
    def __init__(self, apps: Apps, matches: list[Any]) -> None:
        self.Hole, self.Game = apps.get_model("golf", "Hole"), apps.get_model("golf", "Game")
        self.Match, self.Seat = (apps.get_model("matches", name) for name in ("Match", "Seat"))
        self.matches = matches
        self.seats: dict[UUID, list[Any]] = defaultdict(list)
        game_ids = set()
        for seat in self.Seat.objects.filter(match__in=matches).order_by("pk"):
            self.seats[seat.match_id].append(seat)
            game_ids |= {*map(UUID, seat.game_ids), seat.game_id} - {None}
        self.games = self.Game.objects.only("deal", "moves", "started_at", "finished_at").in_bulk(
            game_ids
        )
        bots_games = apps.get_model("matches", "BotGame").objects.filter(seat__match__in=matches)
        self.games |= {game.pk: game for game in bots_games}
        self.holes: list[Any] = []
        self.new_games: list[Any] = []
        #: Each game's seat, id and hole.
        self.placed: list[tuple[Any, UUID, Any]] = []

    def move(self, schema_editor: BaseDatabaseSchemaEditor) -> None:
        latest = [self._plan(match) for match in self.matches]
        self.Hole.objects.bulk_create(self.holes)
        self.Game.objects.bulk_create(self.new_games)
        link = self.Seat.games.through
        link.objects.bulk_create(
            link(seat_id=seat.pk, game_id=game) for seat, game, _ in self.placed
        )
        seats = [seat for seats in self.seats.values() for seat in seats]
        self.Seat.objects.filter(match__in=self.matches).exclude(player=None, bot="").update(
            scores=[]
        )

        def key(value: UUID | None) -> Any:
            return self.Game._meta.pk.get_db_prep_value(value, schema_editor.connection)

        # In SQL, since `bulk_update` takes ten times as long to build its statements.
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE golf_game SET hole_id = %s WHERE id = %s",
                [(hole.pk, key(game)) for _, game, hole in self.placed],
            )
            cursor.executemany(
                "UPDATE matches_seat SET standing = %s WHERE id = %s",
                [(seat.standing, seat.pk) for seat in seats],
            )
            cursor.executemany(
                "UPDATE matches_match SET hole_id = %s, host_id = %s, size = %s, waiting = %s WHERE id = %s",
                [
                    (hole and hole.pk, key(match.host_id), match.size, match.waiting, key(match.pk))
                    for match, hole in zip(self.matches, latest, strict=True)
                ],
            )

    def _plan(self, match: Any) -> Any:
        """Returns the match's latest hole."""
        seats, is_live = self.seats[match.pk], match.turns_at is not None
        people = [seat for seat in seats if not seat.left and not seat.bot]
        match.size = len(seats)
        match.host_id = people[0].player_id if people and match.invite_code else None
        match.waiting = sum(is_live and not (seat.ready or seat.away) for seat in people)
        for seat in seats:
            seat.standing = sum(seat.scores) + (seat.cards_left if is_live else 0)
        hole = None
        for number in range(1, match.number + 1):
            hole = self._plan_hole(match, number, is_live and number == match.number)
        return hole

    def _plan_hole(self, match: Any, number: int, is_live: bool) -> Any:
        seats, played = self.seats[match.pk], {}
        for seat in seats:
            ended = UUID(seat.game_ids[number - 1]) if number <= len(seat.game_ids) else None
            if game := self.games.get(seat.game_id if is_live else ended):
                played[seat] = game
        games, is_latest = played.values(), number == match.number
        deal = _first_readable(
            [match.deal_code if is_latest else "", *(vars(game)["deal"] for game in games)]
        )
        began = match.started_at or match.created_at
        opens_at = min(
            (game.started_at for seat, game in played.items() if not seat.bot), default=began
        )
        ended_at = max((game.finished_at for game in games if game.finished_at), default=opens_at)
        hole = self.Hole(
            mode="match",
            number=number,
            deal=deal or "",  # Everyone who played it may have deleted their account.
            layout=layout_of(deal) if deal else "",
            opens_at=opens_at,
            revealed_at=None if is_live else ended_at,
            voided=match.voided,
            turned=match.turned
            if is_latest
            else max((game.moves.count("D") for game in games), default=0),
        )
        self.holes.append(hole)
        for seat in seats:
            game = played.get(seat)
            if seat.bot and is_live:
                game = self._bots_game(match, seat, hole, uuid4(), seat.bot_line, opens_at)
            elif seat.bot and (game or number <= len(seat.scores)):
                # The audit deleted a bot's game that did not replay, and kept its score.
                stored = (
                    (game.pk, game.moves, game.finished_at) if game else (uuid4(), "", ended_at)
                )
                game = self._bots_game(match, seat, hole, *stored)
            if game:
                self.placed.append((seat, game.pk, hole))
        return hole

    def _bots_game(self, match: Any, seat: Any, hole: Any, pk: UUID, line: str, at: Any) -> Any:
        game = self.Game(
            id=pk,
            bot=seat.bot,
            mode="match",
            rules=match.rules,
            number=hole.number,
            deal=vars(hole)["deal"],
            moves=line,
            started_at=at,
        )
        if hole.revealed_at:
            game.score, game.finished_at, game.damaged = seat.scores[hole.number - 1], at, not line
            game.cleared = game.score <= 0
        elif line:
            end = engine.replay(hole.deal, engine.RULE_SETS[match.rules], line)
            game.score, game.cleared, game.finished_at = end.strokes, end.cleared, at
        self.new_games.append(game)
        return game


def _first_readable(codes: list[str]) -> engine.Deal | None:
    for code in codes:
        with suppress(engine.InvalidDeal):
            return engine.Deal.from_code(code)
    return None


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0003_ratings_are_entries"),
        ("daily", "0003_holes_move_down"),  # The calendar's holes keep their ids, so they go first.
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("match", "hole", "number"),
        migrations.AddField(
            "match",
            "hole",
            models.ForeignKey(
                db_index=False,
                help_text="The latest.",
                null=True,
                on_delete=models.PROTECT,
                related_name="+",
                to="golf.hole",
            ),
        ),
        migrations.AddField(
            "match",
            "host",
            models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            "match",
            "size",
            models.PositiveSmallIntegerField(default=0, help_text="How many seats it has."),
        ),
        migrations.AddField(
            "match",
            "waiting",
            models.PositiveSmallIntegerField(default=0, help_text="How many the card waits for."),
        ),
        migrations.AddField(
            "seat",
            "standing",
            models.SmallIntegerField(
                default=0,
                help_text="Strokes and cards left, as of the last card. It orders the leaders.",
            ),
        ),
        migrations.AddField(
            "seat", "games", models.ManyToManyField(related_name="seats", to="golf.game")
        ),
        migrations.RunPython(move_matches),
        migrations.DeleteModel("BotGame"),
        *(migrations.RemoveField("match", name) for name in ("number", "deal_code", "turned")),
        *(
            migrations.RemoveField("seat", name)
            for name in ("game", "game_ids", "bot_line", "done", "cards_left")
        ),
        migrations.RenameField("seat", "scores", "kept_scores"),
        migrations.AlterField(
            "seat",
            "kept_scores",
            models.JSONField(
                default=list, help_text="Those of a deleted account, whose games have gone with it."
            ),
        ),
        migrations.AddIndex(
            "seat", models.Index(fields=["match", "left", "standing", "id"], name="leaders")
        ),
    ]
